"""The English words that the extractor knows by their role. Open word classes come from the lexicon."""

from __future__ import annotations

from gymc.types.norm import Comparison


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DUTY_MODALS = _words("must shall")
MODALS = DUTY_MODALS | _words("may should cannot ought mustn't can't shan't")
AUXILIARIES = _words("is are was were has have had does do did will would can could might")
CONJUNCTIONS = _words("and or and/or")
NEGATIONS = _words("not no never neither nor none nothing nobody without")
RELATIVES = _words("that which who whom whose whether what how why")
INDEFINITE = _words("a an any another")
DEFINITE = _words("the that this these those such its his her their your")
UNIVERSAL = _words("all any each every")
DETERMINERS = INDEFINITE | DEFINITE | UNIVERSAL | _words("no some both either")
SUBJECT_PRONOUNS = _words("he she it they you")
OBJECT_PRONOUNS = _words("it them him himself herself itself themselves yourself")
PREPOSITIONS = _words(
    "aboard about above across after against along among around as at before behind below beneath beside between "
    "beyond by during for from in inside into near of off on onto outside over per prior than through throughout to "
    "toward towards under upon via with within without"
)
FUNCTION_WORDS = DETERMINERS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | RELATIVES | NEGATIONS | SUBJECT_PRONOUNS

CONDITION_MARKERS = _words("if when whenever where")
# Each of these changes what a sentence demands. One that the parser has not accounted for makes it abstain.
LOGICAL = (
    MODALS
    | CONDITION_MARKERS
    | _words(
        "unless except excepting excluding however but although though whereas notwithstanding wherever whichever "
        "only solely instead otherwise because regardless whilst unlike else e.g i.e etc ; : — –"
    )
)
LOGICAL_PAIRS = frozenset(
    tuple(pair.split())
    for pair in ("provided that", ", provided", "providing that", "long as", "subject to", "save as", "save that",
                 "in which", "so that", ", which", ", who", ", so", ", then", "rather than", "for example", "even if")
)  # fmt: skip
# They point at text outside the passage, which a scenario cannot restate.
POINTERS = _words("following follows aforesaid foregoing latter former respectively thereof therein thereto herein")
VERDICT_WORDS = _words("comply complies violate violates violating undetermined")

SETTING_OPENERS = _words("after at before during for in on prior throughout upon when while with within")
# With one of these a duty has exceptions that nobody has written down.
HEDGES = _words(
    "recommended usually ordinarily generally normally typically preferably ideally often sometimes frequently"
)
NOT_SETTINGS = _words("example instance general particular addition purpose purposes least most principle exception")
ADVERBS = _words("always first either promptly")
AUTHORISING = _words("authorized authorised approved permitted allowed agreed")
PROVIDING = _words("provided specified stated required directed prescribed noted indicated described set instructed")

# "Shall" also constitutes ("shall be deemed") and "may not" also doubts ("may not be possible"). Neither is conduct.
NOT_CONDUCT = _words(
    "apply mean constitute govern prevail become cease expire lapse count vest affect preclude limit need know want "
    "seem exist happen suffice realize realise understand match reflect result occur"
)
NOT_CONDUCT_AFTER_BE = _words(
    "deemed considered construed interpreted treated regarded understood presumed known called entitled liable guilty "
    "responsible subject void valid effective final binding eligible possible necessary required practicable "
    "appropriate suitable sufficient aware obvious allowed permitted punished punishable vested assumed "
    "increased decreased obliged obligated bound compelled"
)
WORDINGS = _words("term word expression phrase definition reference")
LEGAL_EFFECTS = _words(
    "terminate end begin commence include consist continue remain run accrue bind extend survive take"
)
# After "may not", an outcome is in doubt, and a deed is banned even for a subject that is not a person.
OUTCOMES = _words("arrive support work respond receive get find see notice fit function appear agree last succeed")
DEEDS = _words("carry contain use operate enter leave cross touch fly park block obstruct emit display tow transfer")
FITNESS = _words("able ability ready available enough sufficient means capacity easy safe free")
ATTAINING = _words("qualify win vote enter participate compete obtain receive earn score count pass play join claim be")
UNDERTAKING = _words("conduct perform operate undertake")
PENALTIES = _words("else face forfeit risk lose")
POWERS = _words("power powers right rights authority jurisdiction effect force discretion")
# Verbs whose object is something to be got, so that a relative clause after it says what it must be like.
EQUIPPING = _words("use have carry wear provide hold display ensure contain include")
# After these, "if" and "when" may bring in what is asked or told, and not a condition.
ASKING = _words(
    "ask check determine decide indicate state specify record verify see know note say show confirm assess consider "
    "announce detect tell inform judge evaluate test establish find learn explain declare signal log discover examine"
)
# Words that are nouns too, but that after "and" or "or" are usually verbs.
MOSTLY_VERBS = _words(
    "act aid answer attempt call carry cause check clean close continue cross display drive file fly follow give go "
    "hold keep leave lift lock log make mark move open pass pay present proceed put raise read record release remain "
    "report rest return run say see show sign stand start stay stop take tell throw touch try turn use wait walk wear"
)
MASS_NOUNS = _words(
    "advice aid alcohol assistance baggage cargo contact damage equipment evidence food fuel gear harm information "
    "luggage machinery maintenance material money property rubbish time traffic waste water way work"
)
PLURALS = _words("people personnel staff police children men women they you")
PEOPLE = _words(
    "person people pilot applicant member player owner operator holder user driver employee employer visitor guest "
    "student candidate participant team captain tenant customer worker official competitor "
    "clerk judge chair party child adult coach umpire witness landlord council board committee court company agency"
)
AGENT_ENDINGS = ("er", "or", "ant", "ent", "ee", "ist", "man", "ian")

# "Within 10 m of" is a limit after these verbs. After others it says where the duty holds.
PLACING = _words("be stay remain keep stand park land place locate position install mount situate store")
# With these a number is the least that was shown, and a lower one does not rule out more.
CAPABILITIES = _words("withstand support bear resist hold lift carry reach last accommodate")
# "Within 10 days of receipt" can only mean after it. "Within 10 days of the election" may mean before.
TRIGGERS = _words(
    "receipt service issuance issue accident incident notice request discovery decision completion occurrence "
    "injury delivery purchase judgment entry notification breach loss"
)
MEASURE_NOUNS = _words(
    "age altitude amount area capacity clearance cost depth distance duration fee gap groundspeed airspeed height "
    "length level load mass number period pressure price rate size speed temperature time total value visibility "
    "voltage volume weight width"
)
TIME_UNITS = _words("second minute hour day week month year")
UNITS = TIME_UNITS | _words(
    "foot inch yard mile metre meter centimetre centimeter millimetre millimeter kilometre kilometer knot pound ounce "
    "gram kilogram tonne ton litre liter gallon degree volt watt decibel dollar euro pace point"
)
UNIT_SYMBOLS = _words("mm cm m km ft kg g lb lbs mph km/h m/s ml l v w kw db % percent °c °f")
UNIT_QUALIFIERS = _words("statute nautical calendar business working consecutive clear square cubic full")
NUMBER_WORDS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10,
    "eleven": 11, "twelve": 12, "fourteen": 14, "fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50,
    "sixty": 60, "ninety": 90,
}  # fmt: skip

_MORE = ("more", "greater", "higher", "longer", "faster")
_LESS = ("less", "fewer", "lower", "shorter", "slower", "closer", "nearer")
COMPARATORS: dict[tuple[str, ...], Comparison] = {
    **{(no, word, "than"): "<=" for no in ("no", "not") for word in (*_MORE, "later")},
    **{(no, word, "than"): ">=" for no in ("no", "not") for word in _LESS},
    **{(word, "than"): ">" for word in _MORE},
    **{(word, "than"): "<" for word in _LESS},
    ("in", "excess", "of"): ">",
    ("at", "least"): ">=",
    ("at", "most"): "<=",
    ("exceed",): ">",
    ("within",): "<=",
}
TRAILING_COMPARATORS: dict[tuple[str, ...], Comparison] = {
    **{("or", word): "<=" for word in ("less", "fewer")},
    **{("or", word): ">=" for word in ("more", "greater")},
}
