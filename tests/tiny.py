"""Real architectures with tiny random weights, and a real tokenizer trained on a few words."""

import copy

import torch
from peft import LoraConfig, get_peft_model
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers
from transformers import AutoConfig, AutoModelForCausalLM, PreTrainedTokenizerFast

from gymc.policies.local.model import LocalModel

TEMPLATE = (
    "{% for m in messages %}<|start|>{{ m.role }}\n{{ m.content }}<|end|>\n{% endfor %}"
    "{% if add_generation_prompt %}<|start|>assistant\n{% endif %}"
)
WORDS = "complies violates undetermined exact altered Rule Scenario Passage the a member must not does is of to and"

WINDOWED = {"sliding_window": 3, "layer_types": ["sliding_attention", "full_attention"]}
ROTATED = {"short_factor": [1.0] * 6, "long_factor": [4.0] * 6, "partial_rotary_factor": 0.75, "rope_theta": 100.0}
# What sets each architecture apart, at a size at which a few tokens show it.
SHAPES = {
    "smollm3": {"no_rope_layer_interval": 2},
    "mistral": {"sliding_window": 3},
    "gemma2": WINDOWED | {"attn_logit_softcapping": 0.5, "final_logit_softcapping": 2.0},
    "gemma3_text": WINDOWED | {"query_pre_attn_scalar": 8},
    "gpt_oss": WINDOWED | {"num_local_experts": 3, "num_experts_per_tok": 2},
    "granite": {
        "attention_multiplier": 0.4,
        "embedding_multiplier": 3,
        "residual_multiplier": 0.6,
        "logits_scaling": 2,
    },
    "granitemoehybrid": {
        "layer_types": ["full_attention"] * 2,
        "num_local_experts": 0,
        "shared_intermediate_size": 48,
        "position_embedding_type": "rope",
        "logits_scaling": 2,
        "mamba_n_heads": 4,
    },
    "phi3": {
        "hidden_size": 64,
        "original_max_position_embeddings": 2,
        "rope_parameters": {"rope_type": "longrope"} | ROTATED,
    },
    "qwen3_moe": {"num_experts": 3, "num_experts_per_tok": 2, "moe_intermediate_size": 16},
    "qwen3_5_text": {
        "layer_types": ["linear_attention", "full_attention"],
        "linear_key_head_dim": 8,
        "linear_value_head_dim": 8,
        "linear_num_key_heads": 2,
        "linear_num_value_heads": 4,
    },
}


def tokenizer():
    core = Tokenizer(models.BPE())
    core.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    core.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=400,
        special_tokens=["<|eos|>", "<|start|>", "<|end|>"],
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    core.train_from_iterator([WORDS, *WORDS.split()], trainer)
    return PreTrainedTokenizerFast(
        tokenizer_object=core, eos_token="<|eos|>", pad_token="<|eos|>", chat_template=TEMPLATE
    )


def network(architecture="llama", vocabulary=400, **changes):
    sizes = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 4, "max_position_embeddings": 2048}
    if architecture not in ("gpt2", "bloom"):
        sizes |= {"intermediate_size": 48, "num_key_value_heads": 2, "head_dim": 16}
    tokens = {"vocab_size": vocabulary, "bos_token_id": 1, "eos_token_id": [0, 2], "pad_token_id": 0}
    own = copy.deepcopy(SHAPES.get(architecture, {}))
    config = AutoConfig.for_model(architecture, **(sizes | tokens | {"initializer_range": 0.15} | own | changes))
    torch.manual_seed(0)
    return AutoModelForCausalLM.from_config(config).eval()


def save(folder, architecture="llama", **changes):
    words = tokenizer()
    words.save_pretrained(folder)
    network(architecture, len(words), **changes).save_pretrained(folder)
    return folder


def pair(architecture="llama", dtype=torch.float32, vocabulary=400, **changes):
    """gymc's model with a random adapter, and the same weights under stock transformers and PEFT, with parameters."""
    ours = LocalModel(network(architecture, vocabulary, **changes).to(dtype), tokenizer())
    parameters = ours.add_adapter(4, 8, seed=0)
    return ours, parameters, *stock_twin(parameters, architecture, vocabulary, **changes)


def stock_twin(parameters, architecture="llama", vocabulary=400, **changes):
    """Fills the adapter's `parameters` with noise, and returns a stock model that has the same, and its parameters."""
    targets = ["in_proj", "x_proj"] if architecture == "mamba" else "all-linear"
    config = LoraConfig(r=4, lora_alpha=8, target_modules=targets, fan_in_fan_out=architecture == "gpt2")
    stock = get_peft_model(network(architecture, vocabulary, attn_implementation="eager", **changes), config).eval()
    twins = [parameter for parameter in stock.parameters() if parameter.requires_grad]
    with torch.no_grad():
        for parameter, twin in zip(parameters, twins, strict=True):
            twin.copy_(parameter.normal_(std=0.1))
    return stock, twins


def stock_logprobs(stock, context, tokens, temperature):
    if stock.config.model_type == "phi3" and len(tokens) > 1:  # Its frequencies depend on the length.
        return torch.cat(
            [stock_logprobs(stock, [*context, *tokens[:n]], [t], temperature) for n, t in enumerate(tokens)]
        )
    logits = stock(torch.tensor([[*context, *tokens[:-1]]]), use_cache=False).logits[0, len(context) - 1 :]
    return torch.log_softmax(logits / temperature, -1)[range(len(tokens)), tokens]
