"""The English words that the extractor knows by their role. Open word classes come from the lexicon."""

from __future__ import annotations

from gymc.types.norm import Comparison


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


DUTY_MODALS = _words("must shall")
MODALS = DUTY_MODALS | _words("may should cannot ought mustn't can't shan't")
AUXILIARIES = _words("is are was were has have had does do did will would can cannot could might")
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
SUBORDINATORS = RELATIVES | CONDITION_MARKERS | _words("until while whichever because")
# Each of these changes what a sentence demands. One that the parser has not accounted for makes it abstain.
LOGICAL = (MODALS - {"cannot"}) | _words(
    "if unless except excepting however but although though whereas notwithstanding wherever only instead otherwise "
    "regardless whilst unlike else e.g i.e ; : — –"
)
LOGICAL_PAIRS = frozenset(
    tuple(pair.split())
    for pair in ("provided that", ", provided", "providing that", "long as", "save as", "save that", ", so", ", then",
                 ", when", ", where", ", because", "for example", "even if", "even when", "extent possible",
                 "extent practicable", "extent that")
)  # fmt: skip
# "Must wear only soft shoes" bans the others. "Must pay only the fee" just says how little is asked.
CONFINING = _words("contain consist use wear carry")
HARMLESS_PAIRS = frozenset({("or", "otherwise"), ("as", "if"), ("as", "though")})
# After "if", "when", "where" or "as", each leaves it to someone's judgement whether the duty holds.
DISCRETIONARY = _words("possible practicable practical feasible necessary appropriate applicable needed reasonable")
# They tie a sentence to the one before, and change nothing in what it demands.
CONNECTIVES = (
    "please note that", "note that", "in addition", "in particular", "on the other hand", "in any case",
    "in all cases", "in any event", "additionally", "however", "therefore", "hence", "thus", "also", "moreover",
    "furthermore", "further", "similarly", "likewise", "consequently", "accordingly", "finally", "nevertheless",
    "specifically", "importantly", "but", "and", "then",
)  # fmt: skip
# What follows one of these, after a comma, stresses or explains a duty and does not narrow it.
EMPHASES = (
    "even if", "even when", "even though", "regardless of", "irrespective of", "whether or not", "no matter",
    "especially", "because", "meaning that", "as the case may be",
    "particularly", "including when", "including if", "including where", "as it", "as they", "as this", "since",
)  # fmt: skip
# After one of these a rule's words are told with another that says the same, and is no modal or verdict.
RETOLD = {"comply": "conform", "complies": "conforms"}
NOUNS_OF_ACTION = {"use": "use", "possession": "possess", "consumption": "consume", "sale": "sell", "removal": "remove"}
# They point at text outside the passage, which a scenario cannot restate.
POINTERS = _words("following follows aforesaid foregoing latter former respectively thereof therein thereto herein")
NUMBERED_PARTS = _words("art c ch fig para reg sec")
VERDICT_WORDS = _words("comply complies violate violates violating undetermined")

SETTING_OPENERS = _words(
    "after at before between during for from in inside on once outside prior throughout under upon when whenever where "
    "while with within"
)
# With one of these a duty has exceptions that nobody has written down.
HEDGES = _words(
    "recommended usually ordinarily generally normally typically preferably ideally often sometimes frequently"
)
NOT_SETTINGS = _words("example instance general particular addition purpose purposes least most principle exception")
ADVERBS = _words("always first either promptly still")
SENTENCE_ADVERBS = _words("alternatively occasionally exceptionally initially eventually optionally possibly rarely")
AUTHORISING = _words("authorized authorised approved permitted allowed agreed")
PROVIDING = _words("provided specified stated required directed prescribed noted indicated described set instructed")

# "Shall" also constitutes ("shall be deemed") and "may not" also doubts ("may not be possible"). Neither is conduct.
NOT_CONDUCT = _words(
    "worry fear mean constitute govern prevail expire lapse count vest preclude need want seem suffice"
)
NOT_CONDUCT_AFTER_BE = _words(
    "deemed construed interpreted understood presumed entitled liable guilty subject void final binding possible "
    "necessary required practicable obvious punishable vested assumed obliged obligated bound compelled remembered "
    "noted borne admitted"
)
# These are conduct after "must", and may not be after "shall" or "may not".
DOUBTFUL_CONDUCT = _words(
    "apply become cease affect limit know exist happen realize realise understand match reflect result occur qualify"
)
DOUBTFUL_AFTER_BE = _words(
    "considered treated regarded known called responsible valid effective eligible appropriate suitable sufficient "
    "aware allowed permitted punished increased decreased"
)
WORDINGS = _words("term word expression phrase definition reference")
ENTITLEMENTS = _words("win lose receive bear stand hold score earn forfeit")
GATHERINGS = _words("meeting hearing election session vote inspection drill")
# "Shall be legible" is for someone to see to, where "shall be the chair" makes it so.
KEPT_STATES = _words("legible visible accessible clean present upright") | {
    "in place",
    "in writing",
    "on duty",
    "on board",
}
LEGAL_EFFECTS = _words(
    "terminate end begin commence include consist continue remain run accrue bind extend survive take"
)
# With one of these, "may not be loaded" warns and does not ban.
DOUBTS = _words("even yet always necessarily fully completely correctly properly")
# After "may not", an outcome is in doubt, and a deed is banned even for a subject that is not a person.
OUTCOMES = _words("arrive support work respond receive get find see notice fit function appear agree last succeed")
DEEDS = _words("carry contain use operate enter leave cross touch fly park block obstruct emit display tow transfer")
# "A guard must be present" asks for any one guard. "A boat must be moored" asks it of each boat.
BRINGING_ABOUT = _words(
    "present available made provided kept maintained installed established obtained submitted filed given furnished "
    "displayed worn used posted conducted held issued sent appointed designated on aboard"
)
# "Must not enter until the bell rings" bans entering before it. "Must not run until dawn" may ban running so long.
MOMENTARY = _words(
    "enter start begin commence proceed return open leave resume board go cross throw touch move release remove sign "
    "restart depart take land launch issue approve submit pass re-enter disclose announce publish fire pay sell"
)
# Their gerunds name what people do. Others, such as "clothing", may name things.
ACTIVITIES = _words(
    "smoke park swim dive fish hunt camp run eat drink gamble bet talk shout spit climb cycle skate fly fire fold "
    "loiter litter fight cheat overtake stop wait jump ride walk stand sit sleep cook shoot solicit bathe paddle"
)
# Said of someone whom a rule lets off. Any other participle after "unless" may be said of the object instead.
LICENSED = _words(
    "trained certificated certified qualified licensed cleared excused invited accompanied supervised told"
)
FITNESS = _words("able ability ready available enough sufficient means capacity easy safe free")
ATTAINING = _words("qualify win vote enter participate compete obtain receive earn score count pass play join claim")
UNDERTAKING = _words("conduct perform operate undertake")
PENALTIES = _words("else face forfeit risk lose")
POWERS = _words("power powers right rights authority jurisdiction effect force discretion")
# Verbs whose object is something to be got, so that a relative clause after it says what it must be like.
EQUIPPING = _words("use have carry wear provide hold display ensure contain include")
# "Must include the following" demands each item of its list.
LISTING = EQUIPPING | _words(
    "keep retain maintain submit furnish supply report record enter list state specify show give send bring present "
    "identify describe cover complete perform accomplish obtain install"
)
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
SINGULARS_IN_S = _words("news series species means gas lens canvas bias atlas alias chaos headquarters")
PLURALS = _words("people personnel staff police children men women they you")
PEOPLE = _words(
    "person people pilot applicant member player owner operator holder user driver employee employer visitor guest "
    "student candidate participant team captain tenant customer worker official competitor "
    "soldier man troops officer referee thrower marker lifeguard resident parent teacher individual "
    "clerk judge chair party child adult coach umpire witness landlord council board committee court company agency"
)
# After a gerund each of these is the subject: "locking devices". Another noun may be its object: "locking doors".
APPARATUS = _words("device equipment system mechanism gear area surface facility appliance material")
BODIES = _words("team council board committee court company agency party offence defence offense defense")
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
