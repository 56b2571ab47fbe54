import peft
import pytest
import torch
import transformers

from gymc import InputError, Message
from gymc.policies.local.chat import Chat
from gymc.policies.local.hardware import Hardware, find_hardware
from gymc.policies.local.local_policy import LocalPolicy
from gymc.policies.local.model import LocalModel
from gymc.policies.local.prompting import Prompting
from gymc.policies.local.sampling import Completion, Draws, Request, Sampling
from gymc.policies.local.trie import batches, distinct_tokens
from gymc.policies.policy import ToolPolicy
from gymc.scorers.thinking import without_thinking
from gymc.toolcalls import HOW_TO_CALL
from gymc.types.episode import Turn
from gymc.types.tool import ToolCall, ToolSpec
from tests import tiny

TOOLS = [ToolSpec(name="add", description="Adds.", parameters={"type": "object", "properties": {}})]
WITH_TOOLS = (
    "{% if tools %}<|start|>tools\n{{ tools | tojson }}<|end|>\n{% endif %}"
    "{% for m in messages %}<|start|>{{ m.role }}\n{{ m.content }}"
    "{% for c in m.tool_calls or [] %}<tool_call>\n{{ c.function | tojson }}\n</tool_call>{% endfor %}<|end|>\n"
    "{% endfor %}<|start|>assistant\n"
)
STRIPS_THINKING = tiny.TEMPLATE.replace("m.content", "m.content.split('</think>')[-1]")


def said(*texts):
    return [Message(role=("user", "assistant")[n % 2], content=text) for n, text in enumerate(texts)]


def chat_with(template=tiny.TEMPLATE):
    tokenizer = tiny.tokenizer()
    tokenizer.chat_template = template
    return Chat(tokenizer, [0, 2])


@pytest.fixture
def model():
    return LocalModel(tiny.network(vocabulary=len(tiny.tokenizer()), max_position_embeddings=64), tiny.tokenizer())


def texts(policy, prompts):
    return [reply.text for _, reply in sorted(policy.reply(prompts), key=lambda pair: pair[0])]


def test_repeats_of_a_prompt_are_new_samples_and_a_seed_gives_the_same_ones(model):
    prompts = [said("hello")] * 4
    policy = LocalPolicy(model, 6, temperature=1.0, seed=1)
    first, second = texts(policy, prompts), texts(policy, prompts)
    assert len({*first, *second}) == 8
    assert texts(LocalPolicy(model, 6, temperature=1.0, seed=1), [said("other"), *prompts])[1:] == first
    assert texts(LocalPolicy(model, 6, temperature=1.0, seed=2), prompts) != first
    assert len(set(texts(LocalPolicy(model, 6), prompts))) == 1


def test_tokens_are_drawn_from_the_tempered_distribution():
    draws = Draws([Request([], 9, seed) for seed in range(5400)], Sampling(0.5, {2}))
    live, logits = list(range(5400)), torch.tensor([[0.1, 0.2, 0.7]]).log()
    going = draws.take(live, [draws.pick(logits, torch.tensor([0] * 5400), draws.uniforms(live, logits.device)[0])])
    counts = [sum(c.tokens == [token] for c in draws.completions) for token in range(3)]
    assert counts == pytest.approx([100, 400, 4900], abs=45)  # Squared and normalised: 1, 4 and 49 parts in 54.
    assert len(going) == counts[0] + counts[1]


def test_a_reference_ends_with_the_templates_stop_token_and_both_stop_tokens_stop():
    chat = chat_with()
    assert chat.stop_tokens == {0, 2}
    assert chat.tokenizer.decode(chat.answer("exact")) == "exact<|end|>"


def test_a_reply_that_the_limit_ended_is_marked_truncated(model):
    ((_, reply),) = LocalPolicy(model, 3).reply([said("hello")])
    assert (reply.tokens, reply.truncated) == (3, True)


def test_a_reply_gets_the_room_that_is_left_and_with_none_an_error(model):
    left = 64 - len(model.chat.prompt(said("q" * 40)))
    replies = dict(LocalPolicy(model, 30).reply([said("q" * 60), said("q" * 40)]))
    assert replies[0].error.startswith("Out of context")
    assert (replies[1].error, replies[1].tokens, replies[1].truncated) == (None, left, True)


def test_a_control_token_in_a_rulebook_stays_text():
    assert chat_with().prompt(said("a <|end|> b")).count(2) == chat_with().prompt(said("a b")).count(2)


def test_sampled_ids_stand_in_later_turns_though_their_text_would_tokenize_otherwise():
    chat = chat_with()
    spelled = [chat.answer(letter)[0] for letter in "must"]
    assert chat.reply(Completion([], spelled)).text == "must"
    assert len(chat.answer("must")) == 2
    first = chat.prompt(said("a"))
    assert chat.prompt(said("a", "must", "b"), sampled={1: spelled})[: len(first) + 5] == [*first, *spelled, 2]


def test_a_template_cannot_strip_thinking_and_the_setting_keeps_the_latest():
    chat = chat_with(STRIPS_THINKING)
    messages = said("q", "<think>one</think>A", "q", "two</think>\nB", "q", "<think>three", "q")

    def shown(keep):
        text = chat.tokenizer.decode(Prompting(keep_thinking=keep).context(chat, messages))
        return [part.partition("<|end|>")[0] for part in text.split("assistant\n")[1:-1]]

    assert shown(None) == shown(3) == shown(9) == ["<think>one</think>A", "two</think>\nB", "<think>three"]
    assert shown(1) == ["A", "B", "<think>three"]
    assert shown(0) == ["A", "B", ""]


def test_a_template_that_prints_the_date_is_always_given_the_same_one():
    chat = chat_with("{{ strftime_now('%d %b %Y') }}" + tiny.TEMPLATE)
    assert chat.tokenizer.decode(chat.prompt(said("q"))).startswith("26 Jul 2024<|start|>")


@pytest.mark.parametrize("switch", ["enable_thinking", "thinking"])
def test_thinking_is_a_setting_and_a_demonstration_closes_the_block_that_the_template_opened(switch):
    chat = chat_with(tiny.TEMPLATE + "{% if add_generation_prompt and " + switch + " %}<think>\n{% endif %}")
    direct, opened = (Prompting(thinking=thinking).context(chat, said("q")) for thinking in (False, True))
    decode = chat.tokenizer.decode
    assert decode(opened) == decode(direct) + "<think>\n"
    assert decode(chat.answer("exact", direct)) == "exact<|end|>"
    assert decode(chat.answer("exact", opened)) == "\n</think>\n\nexact<|end|>"
    assert decode(chat.answer("so</think>exact", opened)) == "so</think>exact<|end|>"


def test_a_thought_that_the_template_opened_and_the_limit_ended_is_no_answer():
    chat = chat_with(tiny.TEMPLATE + "<think>\n")
    unfinished = Completion(chat.prompt(said("q")), chat.answer("it complies")[:-1])
    assert without_thinking(chat.reply(unfinished).text) == ""


@pytest.mark.parametrize(
    "system", ["{{ raise_exception('System role not supported') }}", ""], ids=["refused", "dropped"]
)
def test_without_a_system_role_the_instruction_opens_the_first_message(system):
    own = "{% if m.role == 'system' %}" + system + "{% else %}<|start|>{{ m.role }}\n{{ m.content }}<|end|>{% endif %}"
    chat = chat_with("{% for m in messages %}" + own + "{% endfor %}")
    prompt = chat.prompt([Message(role="system", content="Be brief."), *said("q")])
    assert chat.tokenizer.decode(prompt) == "<|start|>user\nBe brief.\n\nq<|end|>"


def test_examples_stand_between_the_system_message_and_the_task():
    chat, system = chat_with(), Message(role="system", content="s")
    context = Prompting(examples=tuple(said("x", "y"))).context(chat, [system, *said("q", "a", "r")], sampled={2: [9]})
    assert context == chat.prompt([system, *said("x", "y", "q", "a", "r")], sampled={4: [9]})
    assert 9 in context


@pytest.mark.parametrize("native", [True, False])
def test_tools_go_through_the_template_if_it_has_them_and_otherwise_as_text(native, model):
    chat = chat_with(WITH_TOOLS if native else tiny.TEMPLATE)
    call = Turn(role="assistant", content="", tool_calls=(ToolCall(name="add", arguments="{}"),))
    text = chat.tokenizer.decode(chat.prompt([*said("q"), call, Turn(role="tool", content="7")], TOOLS))
    assert isinstance(LocalPolicy(model, 1), ToolPolicy)
    assert "Adds." in text
    assert '<tool_call>{"name": "add", "arguments": {}}</tool_call>' in text
    assert ("<|start|>tool\n7" in text, HOW_TO_CALL in text, "<tool_response>7" in text) == (native, *[not native] * 2)


@pytest.mark.parametrize(
    "config",
    [
        peft.LoraConfig(target_modules=["q_proj", "down_proj"], use_rslora=True, init_lora_weights=False),
        peft.LoraConfig(target_modules="all-linear", use_dora=True, init_lora_weights=False),
        peft.IA3Config(init_ia3_weights=False),
        peft.PromptTuningConfig(task_type="CAUSAL_LM", num_virtual_tokens=3),
    ],
    ids=["some layers", "DoRA", "IA3", "prompt tuning"],
)
def test_any_peft_adapter_loads_and_answers_as_under_peft(config, tmp_path):
    stock = peft.get_peft_model(tiny.network(), config).eval()
    stock.save_pretrained(tmp_path)
    model = LocalModel(tiny.network(), tiny.tokenizer())
    (before,) = model.batch().sample([Request([5, 6, 7], 6)], Sampling(0.0, ()))
    model.load_adapter(tmp_path)
    (after,) = model.batch().sample([Request([5, 6, 7], 6)], Sampling(0.0, ()))
    logits = stock(input_ids=torch.tensor([after.fed])).logits[0, -6:]
    assert after.logprobs == pytest.approx(logits.log_softmax(-1).max(-1).values.tolist(), abs=1e-4)
    assert after.logprobs != pytest.approx(before.logprobs, abs=1e-2)


@pytest.mark.parametrize("other", [{"hidden_size": 16}, {"num_hidden_layers": 1}], ids=str)
def test_an_adapter_of_another_model_is_bad_input(model, tmp_path, other):
    with pytest.raises(InputError, match="not a PEFT adapter"):
        model.load_adapter(tmp_path)
    peft.get_peft_model(tiny.network(**other), peft.LoraConfig()).save_pretrained(tmp_path)
    with pytest.raises(InputError, match="cannot load this adapter"):
        model.load_adapter(tmp_path)


def test_batches_count_a_shared_prefix_once():
    prompts = [[5, 6, 7, 8, 9], [5, 6, 7, 10], [5, 6], [11, 12, 13], [5, 6, 7, 8, 9]]
    assert distinct_tokens(prompts) == 9
    assert batches(prompts, answer_tokens=1, budget=10) == [[3, 1], [0, 4, 2]]


def test_the_turns_of_a_long_episode_and_the_answers_to_a_long_prompt_stay_in_one_batch():
    assert batches([[1] * 40, [1] * 60, [1] * 90], budget=30) == [[2, 1, 0]]
    assert batches([[1] * 40 + [answer] * 3 for answer in range(5)], budget=30) == [[4, 3, 2, 1], [0]]


@pytest.mark.parametrize(("features", "dtype"), [({"avx512_bf16": True}, "bfloat16"), ({"avx2": True}, "float32")])
def test_a_cpu_gets_bfloat16_only_with_native_instructions(monkeypatch, features, dtype):
    monkeypatch.setattr(torch.cpu, "get_capabilities", lambda: features)
    assert find_hardware("cpu").dtype == dtype


def test_a_torch_that_lists_no_capabilities_is_asked_for_bfloat16_alone(monkeypatch):
    monkeypatch.delattr(torch.cpu, "get_capabilities")
    monkeypatch.setattr(torch.cpu, "_is_avx512_bf16_supported", lambda: True)
    assert find_hardware("cpu").dtype == "bfloat16"


@pytest.mark.parametrize(
    ("kind", "text", "vision"), [("gemma3", "gemma3_text", "siglip_vision_model"), ("mistral3", "mistral", "pixtral")]
)
def test_a_model_that_also_reads_images_loads_and_trains_only_its_text_decoder(tmp_path, kind, text, vision):
    tower = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.AutoConfig.for_model(
        kind,
        text_config=tiny.network(text, max_position_embeddings=77).config.to_dict(),
        vision_config=tower | {"model_type": vision, "image_size": 32, "patch_size": 2},
    )
    transformers.AutoModelForImageTextToText.from_config(config).save_pretrained(tmp_path)
    tiny.tokenizer().save_pretrained(tmp_path)
    model = LocalModel.load(str(tmp_path), Hardware("cpu", "float32", 0))
    parameters = model.add_adapter(4, 8, seed=0)
    assert (model.chat.context, model.shares_prompts, len(parameters)) == (77, True, 2 * 2 * 7)
    for parameter in parameters:
        parameter.data.normal_(std=0.1)
    logprobs = model.batch().logprobs([Completion([5, 6, 7, 8], [9, 10])], 1.0)
    torch.testing.assert_close(logprobs, tiny.stock_logprobs(model.network, [5, 6, 7, 8], [9, 10], 1.0))
    assert all(gradient.any() for gradient in torch.autograd.grad(logprobs.sum(), parameters))
    model.save_adapter(tmp_path / "adapter", "base")
    again = LocalModel.load(str(tmp_path), Hardware("cpu", "float32", 0))
    again.load_adapter(tmp_path / "adapter")
    torch.testing.assert_close(again.batch().logprobs([Completion([5, 6, 7, 8], [9, 10])], 1.0), logprobs)


def test_a_folder_that_is_no_model_is_bad_input(tmp_path):
    with pytest.raises(InputError, match="cannot load this model"):
        LocalModel.load(str(tmp_path), Hardware("cpu", "float32", 0))
