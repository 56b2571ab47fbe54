"""The words by which rulebooks announce their structure. All are lower case, and a new language is more entries."""


def _words(text: str) -> frozenset[str]:
    return frozenset(word.replace("_", " ") for word in text.split())


# Words that stand before a provision's number, under the name that their spellings share.
PROVISION_WORDS = {
    "§": _words("§ §§ paragraf paragraph para ¶"),
    "article": _words("article art artikel artículo articulo articolo artigo artykuł článek статья άρθρο madde"),
    "section": _words("section sec sect sección seccion sezione seção secção sectie"),
    "rule": _words("rule regel règle regla regola regra reguła правило"),
    "law": _words("law loi"),
    "regulation": _words("regulation reg"),
    "clause": _words("clause cláusula clausola klausel ziffer"),
    "bylaw": _words("bylaw by-law byelaw bye-law"),
    "order": _words("standing_order"),
    "policy": _words("policy"),
    "principle": _words("principle"),
    "requirement": _words("requirement"),
    "standard": _words("standard"),
    "guideline": _words("guideline"),
    "canon": _words("canon"),
    "amendment": _words("amendment"),
}

# Words that stand before the number of a group of provisions, outermost first.
ANNEX_WORDS = _words(
    "appendix annex schedule exhibit attachment anlage anhang annexe appendice anexo apéndice allegato bijlage bilaga "
    "załącznik приложение"
)
DIVISION_WORDS = (
    ANNEX_WORDS | _words("book buch livre libro livro boek"),
    _words("title titel titre título titulo titolo"),
    _words("part teil partie parte deel część часть"),
    _words("chapter kapitel chapitre capítulo capitulo capo capitolo hoofdstuk rozdział глава"),
    _words("subchapter subpart division abschnitt afdeling раздел"),
    _words("subdivision unterabschnitt sous-section"),
)

# What follows the number in Chinese, Japanese and Korean.
COUNTED_WORDS = {
    character: name
    for name, characters in {"article": "条條조", "chapter": "章장", "subchapter": "節节절"}.items()
    for character in characters
}

DIVISIONS_AFTER_NUMBER = _words("buch teil titel kapitel abschnitt unterabschnitt schedule")

_ONES = "one two three four five six seven eight nine"
_FIRSTS = "first second third fourth fifth sixth seventh eighth ninth"
_TENS = {"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90}
NUMBER_WORDS = {
    word: value
    for row in (
        f"{_ONES} ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen",
        f"{_FIRSTS} tenth eleventh twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth",
        "erster zweiter dritter vierter fünfter sechster siebter achter neunter zehnter elfter zwölfter",
        "erstes zweites drittes viertes fünftes sechstes siebtes achtes neuntes zehntes elftes zwölftes",
        "primero segundo tercero cuarto quinto sexto séptimo octavo noveno décimo",
        "premier",
    )
    for value, word in enumerate(row.split(), 1)
} | {"siebenter": 7}
NUMBER_WORDS |= _TENS | {f"{word[:-1]}ieth": value for word, value in _TENS.items()}
NUMBER_WORDS |= {
    f"{tens}-{word}": base + value
    for tens, base in _TENS.items()
    for row in (_ONES, _FIRSTS)
    for value, word in enumerate(row.split(), 1)
}

# What marks a provision inserted after the one with the same number, in order.
INSERTION_WORDS = ("bis", "ter", "quater", "quinquies", "sexies", "septies", "octies", "nonies", "decies")

RANGE_WORDS = _words("to through and bis und à et a al y e tot en")

RESERVED_WORDS = _words(
    "reserved repealed revoked deleted omitted removed abrogated rescinded vacant spare not_used not_in_use "
    "intentionally_left_blank intentionally_omitted reserved_for_future_use weggefallen aufgehoben gestrichen "
    "entfallen entfällt abrogé abrogée abrogés supprimé réservé derogado derogada suprimido abrogato soppresso "
    "revogado vetado vervallen upphävd uchylony"
)

TABLE_WORDS = _words("table tabelle tableau tabla cuadro tabella tabela tabel tabell таблица")
FIGURE_WORDS = _words(
    "figure fig diagram plate illustration abbildung abb bild figura schéma figuur afbeelding figur rysunek рисунок"
)

INDEX_WORDS = _words(
    "index índice indice stichwortverzeichnis sachverzeichnis sachregister register trefwoordenregister skorowidz"
)
CONTENTS_WORDS = _words(
    "contents table_of_contents index arrangement_of_sections arrangement_of_rules inhalt inhaltsverzeichnis "
    "inhaltsübersicht stichwortverzeichnis sommaire table_des_matières índice indice sumário contenido inhoud "
    "inhoudsopgave innehåll spis_treści содержание"
)

# What stands alone above the recitals of a statute or a contract.
RECITAL_WORDS = _words(
    "whereas recitals in_erwägung_nachstehender_gründe considérant_ce_qui_suit considérant considerando "
    "considerando_lo_siguiente considerando_quanto_segue considerando_o_seguinte overwegende_hetgeen_volgt"
)

# A line with one of these is about the publication, and is not its title.
IMPRINT_WORDS = _words("© all_rights_reserved isbn issn http:// https:// www. printed_in published_by")
# Nor is one of these, alone or with a number. Programs fill them in, or they name a part of any book.
NOT_TITLE_WORDS = _words(
    "title document doc slide sheet page untitled draft final version revision rev edition print layout cover "
    "copyright template normal none unknown confidential preface foreword introduction preamble"
)

# How the signatures after the last provision begin.
CLOSING_WORDS = _words("done_at in_witness_whereof in_witness_thereof geschehen_zu fait_à hecho_en fatto_a gedaan_te")
CONTINUED_WORDS = _words("continued cont cont'd cont’d contd fortsetzung suite continuación")

BACK_MATTER_WORDS = ANNEX_WORDS | _words(
    "glossary index credits bibliography acknowledgements acknowledgments appendices glossar schlussformel schlußformel"
)

PAGE_WORDS = _words("page pg p seite s página pagina pág pag blz sida strona стр")
OF_WORDS = _words("of von de sur di van av z из")

# How an editor's note on a provision begins.
NOTE_OPENINGS = _words(
    "effective_date_note: editorial_note: source: authority: history: hist.: link_to_an_amendment_published "
    "(approved_by_the_office_of_management fußnote: (+++ amended_by_act statutory_authority: historical_note:"
)
# Headings under which the rest of a provision's section is an editor's notes.
NOTE_HEADINGS = _words(
    "fußnote fußnoten footnotes section_history editorial_notes textual_amendments amendments_(textual) "
    "historical_and_revision_notes notes_of_advisory_committee committee_notes"
)
# Words that show a bracketed paragraph to be a provision's history.
HISTORY_WORDS = _words(
    "amended amdt added adopted inserted substituted repealed renumbered redesignated eff effective docket doc fr "
    "stat pub ord ordinance res pl laws source code geändert eingefügt bgbl modifié inséré modificado redação incluído"
)

MONTH_WORDS = _words(
    "january february march april june july august september october november december "
    "januar februar märz mai juni juli oktober dezember"
)
# What follows a number that is a measurement or a date.
UNIT_WORDS = MONTH_WORDS | _words(
    "% ° mm cm m km kg g mg t l ml s ms h min v kv w kw hz khz mhz ghz db ft lb lbs oz mph kt km/h m/s percent"
)

MEASURE_WORDS = _words(
    "metre metres meter meters feet foot inch inches mile miles knots pounds seconds second minutes minute hours hour "
    "days times points litres liters degrees bar prozent"
)
# What stands before a number that is a quantity.
QUANTITY_WORDS = _words("than least most exceed exceeds exceeding version factor about approximately x × = mach")

# Words that cite a clause of a provision.
CLAUSE_WORDS = _words(
    "paragraph subparagraph subsection subrule subdivision para point item absatz absätze abs nummer nr alinéa "
    "paragraphe apartado párrafo comma lid"
)
PARAGRAPH_WORDS = _words("paragraph para paragraphe párrafo")
# After a reference, these and a capital name some other document.
OTHER_DOCUMENT_WORDS = _words("of of_the to_the des der du de_la del")

DEFINING_WORDS = _words(
    "means shall_mean refers_to is_defined_as are_defined_as bezeichnet désigne signifie significa betekent"
)
DEFINED_ELSEWHERE_WORDS = _words("is_defined_in as_defined_in has_the_meaning has_the_same_meaning")
GLOSSARY_WORDS = _words(
    "definitions definition glossary interpretation begriffsbestimmungen begriffserklärungen begriffe définitions "
    "definiciones definizioni definições definities"
)
NOT_TERM_WORDS = _words(
    "this that it which these those by any other such no same some also but if as all its following"
)

# A sentence with one of these lays something down.
MODAL_WORDS = _words(
    "must shall should may cannot muss müssen muß darf dürfen soll sollen doit doivent peut peuvent debe deben deberá "
    "puede pueden podrá deve devono può possono pode podem moet moeten mag mogen"
)

# A phrase with one of these says something, and so is not a title.
VERB_WORDS = MODAL_WORDS | _words(
    "will can is are was were has have means does do kann können ist sind wird werden hat haben gilt gelten "
    "est sont es son será è sono são zijn wordt"
)

# A title does not end with one of these, and a broken line often does.
JOINING_WORDS = _words(
    "and or nor but of to the a an in on at by for with from under see per than that if when unless "
    "und oder der die das des dem den von zu nach gemäß mit für sowie bzw "
    "et ou de du la le les à au y o el los las del e di il en het van"
)
CONJUNCTIONS = _words("and or and/or nor but und oder sowie bzw et ou y o e en")

# A sentence with one of these introduces the list after it, even when it ends with a full stop.
LEAD_IN_WORDS = _words("following follows below folgende folgenden folgendes folgt suivants suivantes siguientes")

# Words that keep their hyphen when a line breaks after them.
HYPHENATED_PREFIXES = _words("self non ex all cross half well quasi semi off one two three four five six ten")

# The commonest words of each language, by which a document's language is told.
COMMON_WORDS = {
    "en": _words("the of and to in is be shall must or that for with not any by may are"),
    "de": _words("der die das und ist von zu den mit nicht oder für sind des werden dem im auf"),
    "fr": _words("le la les de des et est du une dans par pour au ou qui que sont être"),
    "es": _words("el la los las de del y que en por para con se una al su ser"),
    "it": _words("il di la le che e per del della dei non sono è con una nel gli essere"),
    "pt": _words("o de da do os das dos que e é em para com não uma ao aos ser no na sua seu"),
    "nl": _words("de het een van en is dat op te voor met niet zijn wordt worden bij of"),
    "sv": _words("och att som av för är den till på med ska inte det om eller har"),
    "da": _words("og at som af for er den til på med skal ikke det om eller har"),
    "pl": _words("i w z na się do nie jest oraz lub przez dla że od o"),
    "ru": _words("и в на не с по или для от к что о быть"),
}
