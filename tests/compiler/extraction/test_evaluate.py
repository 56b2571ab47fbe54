from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from gymc.types.norm import Condition, Fact, Norm
from gymc.types.rule import Span
from tests.provisions import evaluate

NAMES = "abcdef"
FACTS = tuple(
    Fact(name=name, citation="1", span=Span(start=0, end=1), affirmed="It is.", denied="It is not.", unknown="")
    for name in NAMES
)


@st.composite
def conditions(draw, names):
    need = draw(st.sampled_from(["all", "any"]))
    cut = draw(st.integers(0, len(names)))
    inner = (draw(conditions(names[cut:])),) if 0 < cut < len(names) else tuple(names[cut:])
    return Condition(need=need, of=(*names[:cut], *inner))


@st.composite
def norms(draw):
    first, second = sorted(draw(st.tuples(st.integers(1, 6), st.integers(1, 6))))
    return Norm(
        id="n",
        rule="1",
        citation="1",
        modality=draw(st.sampled_from(["must", "must not"])),
        passage="",
        spans=(),
        act=draw(conditions(NAMES[:first])),
        when=draw(conditions(NAMES[first:second])) if first < second else Condition(need="all"),
        unless=draw(conditions(NAMES[second:])) if NAMES[second:] else Condition(need="any"),
        facts=FACTS,
    )


def true(condition, world):
    if isinstance(condition, str):
        return world[condition]
    return (all if condition.need == "all" else any)(true(part, world) for part in condition.of)


@given(norms(), st.dictionaries(st.sampled_from(NAMES), st.booleans()))
def test_a_verdict_is_what_all_completions_of_the_facts_agree_on(norm, known):
    worlds = (dict(zip(NAMES, values, strict=True)) | known for values in product([True, False], repeat=len(NAMES)))
    breaches = {
        true(norm.when, world)
        and not true(norm.unless, world)
        and true(norm.act, world) == (norm.modality == "must not")
        for world in worlds
    }
    expected = "undetermined" if len(breaches) == 2 else "violates" if True in breaches else "complies"
    judgement = evaluate(norm, known)
    assert judgement.verdict == expected
    assert all(name.rpartition("__")[2] not in known for name in judgement.missing)
