"""Short views of a rulebook, to compare with expected values."""


def labels(book):
    return [rule.label for rule in book.rules]


def texts(book):
    return {rule.id: rule.text for rule in book.rules}


def paths(rule):
    return [clause.path for top in rule.clauses for clause in top.walk()]


def tree(rule):
    """Each clause as (depth, marker, own words)."""

    def below(clauses, depth):
        for clause in clauses:
            yield depth, clause.marker, rule.text[clause.start : clause.end]
            yield from below(clause.children, depth + 1)

    return list(below(rule.clauses, 0))


def assert_well_formed(book):
    assert len({rule.id for rule in book.rules}) == len(book.rules)
    for rule in book.rules:
        assert [f"{marker}{words}".replace(" ", "") for _, marker, words in tree(rule)] == [
            line.replace(" ", "") for line in rule.text.split("\n")
        ]
        assert "".join(rule.text[span.start : span.end] for span in rule.spans).replace(" ", "") == "".join(
            rule.text.replace("\n", " ").split(" ")
        )
        assert {span.page for span in rule.spans} - {None} <= set(rule.pages)
