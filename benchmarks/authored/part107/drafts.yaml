format_version: 3
excerpts:
- model: large-language-model
  provisions:
  - {id: § 107.1, key: 199237c96caca675, first: 1, ends: 3-169 169-281 284-319 322-343 346-395 398-521 521-562 565-703}
  - {id: § 107.2, key: 93894877bfd9e7cc, first: 9, ends: 0-95 95-182}
  - {id: § 107.3, key: ca3f2924d7962e31, first: 11, ends: 0-39 39-184 184-283 283-330 330-488 488-631 631-899 899-1010 1010-1217}
  - {id: § 107.5, key: 9433cb9eb60b6a67, first: 20, ends: 3-34 37-166 169-284 287-387 390-460 463-496 499-639 642-656}
  - {id: § 107.7, key: eedd0a44b85a6f0b, first: 28, ends: 3-103 106-279 282-442 445-462 466-531 536-584 588-656 659-779 782-1160
      1163-1288 1291-1352 1355-1436 1439-1680}
  - {id: § 107.9, key: 9401267d59f863b5, first: 41, ends: 0-233 236-287 290-310 310-344 344-389 392-455 458-528}
  - {id: § 107.11, key: fd0cb0a85cdd1471, first: 48, ends: 0-88}
  - {id: § 107.12, key: 157f8b5264e03fe4, first: 49, ends: 3-115 115-122 125-253 256-423 426-507 507-639 642-831}
  - {id: § 107.13, key: d007d09526aa3330, first: 56, ends: 0-124}
  - {id: § 107.15, key: 93d0601e6f694bd0, first: 57, ends: 3-54 54-93 93-224 227-384}
  - {id: § 107.17, key: 6d1a7b940a2118d3, first: 61, ends: 0-313}
  - {id: § 107.19, key: acecc2ec4c0c24de, first: 62, ends: 3-90 93-211 214-404 407-514 517-649}
  - {id: § 107.21, key: 742ad33bddf0212e, first: 67, ends: 3-144 147-308}
  - {id: § 107.65, key: a5a13a9e49db337d, first: 69, ends: 0-75 75-194 197-283 286-360 363-575 578-878, context: yes}
  - {id: § 107.67, key: 6fea203333babbcf, first: 75, ends: 3-104 107-212 215-226 229-239 242-408 411-435 435-555 558-633,
    context: yes}
  - {id: § 107.160, key: fa859fee813993a2, first: 83, ends: 3-23 23-292 295-311 314-341 344-368 371-435 438-542 545-623 626-705
      708-806 809-838 841-1040 1044-1109 1114-1167 1171-1352 1356-1401 1404-1418 1418-1574 1577-1604 1604-1781 1784-1795 1798-1961
      1964-2039 2042-2152 2156-2218 2223-2325 2328-2453 2456-2523 2523-2745 2749-2941 2946-3147 3150-3406 3409-3469 3469-3716
      3719-3819 3822-3965 3969-4051 4056-4114 4117-4270 4273-4320 4320-4411, context: yes}
  variables:
    civil:
      from: [1, 2, 48]
      says: the unmanned aircraft is a civil aircraft
      denies: the unmanned aircraft is a military aircraft, not a civil one
    in_us:
      from: [1, 2]
      says: the flight takes place within the United States
      denies: the flight takes place outside the United States
    aircraft_weight:
      from: [16]
      unit: pounds
      min: 10
      max: 60
      name: the aircraft's own weight
      says: the aircraft by itself weighs {}
    load_weight:
      from: [16]
      unit: pounds
      min: 2
      max: 20
      name: the weight of the load
      says: the items on board or attached to the aircraft on takeoff weigh a further {}
    human_aboard:
      from: [18]
      says: a person on board can directly intervene in the aircraft's operation
      denies: nobody can directly intervene in the aircraft's operation from within or on it
    air_carrier:
      from: [4]
      says: the flight is an air carrier operation
      denies: the flight is not an air carrier operation
    under_44809:
      from: [5]
      says: the aircraft is subject to 49 U.S.C. 44809
      denies: the aircraft is not subject to 49 U.S.C. 44809
    uses_exemption:
      from: [6]
      says: the operator holds an exemption under 49 U.S.C. 44807 and elects to conduct the flight pursuant to it
      denies: the operator is not conducting the flight pursuant to any exemption
    exemption_keeps_part:
      from: [7]
      only if: uses_exemption
      says: the exemption specifies that part 107 still applies
      denies: the exemption says nothing about part 107 applying
    elects_91:
      from: [8]
      says: the operator elects to conduct the flight under part 91
      denies: the operator does not elect to conduct the flight under part 91
    airworthiness_certificate:
      from: [8]
      says: the aircraft has been issued an airworthiness certificate
      denies: the aircraft has not been issued an airworthiness certificate
    over_people_140:
      from: [10]
      says: the small unmanned aircraft system will operate over human beings in accordance with § 107.140
      denies: the small unmanned aircraft system will not operate over human beings
    record_act:
      from: [20, 21, 22, 23]
      choices: {false_made: deliberately made a false record that is used to show compliance with part 107, false_caused: had
          an employee write an intentionally false report that part 107 requires, altered: altered a part 107 certificate
          for a fraudulent purpose, copied_fraud: reproduced a part 107 authorization for a fraudulent purpose, mistake: 'made
          an honest, unintended mistake in a record that part 107 requires', backup: copied a part 107 certificate only to
          keep an honest backup}
      says: the person {}
    sanction:
      from: [24, 25, 26, 27]
      choices: {deny_certificate: denial of the person's application for a remote pilot certificate, deny_waiver: denial of
          the person's application for a certificate of waiver, deny_declaration: denial of the person's declaration of compliance,
        suspend: suspension of a part 107 waiver that the person holds, revoke: revocation of a part 107 certificate that
          the person holds, penalty: a civil penalty, seize: confiscation of the person's aircraft, driver: suspension of
          the person's driver's license}
      says: the measure being considered is {}
    role:
      from: [28, 36]
      choices: {pic: the remote pilot in command of a small unmanned aircraft system, owner: the owner of a small unmanned
          aircraft system, controls: the one manipulating the flight controls of a small unmanned aircraft system, observer: only
          the visual observer for a small unmanned aircraft system, bystander: only a bystander watching a small unmanned
          aircraft fly}
      says: the person is {}
    exercising:
      from: [29]
      says: the person is exercising the privileges of a remote pilot certificate
      denies: the person is not exercising the privileges of a remote pilot certificate
    carries_certificate:
      from: [29]
      says: the person has a remote pilot certificate with a small UAS rating in their physical possession and readily accessible
      denies: the person has no remote pilot certificate with them
    carries_id:
      from: [29]
      says: the person has identification in their physical possession and readily accessible
      denies: the person has no identification with them
    requester:
      from: [30, 31, 32, 33, 34]
      choices: {administrator: the Administrator, ntsb: an authorized representative of the National Transportation Safety
          Board, federal: a Federal law enforcement officer, state: a State law enforcement officer, local: a local police
          officer, tsa: an authorized representative of the Transportation Security Administration, guard: a private security
          guard, reporter: a newspaper reporter, neighbor: a neighbor}
      says: '{} asks to inspect the person''s remote pilot certificate and identification'
    presents:
      from: [30]
      says: the person presents their remote pilot certificate with a small UAS rating and identification showing their photograph,
        signature and date of birth
      denies: the person does not present their remote pilot certificate and identification
    records_requested:
      from: [35]
      says: the Administrator asks the person for a record that the regulations of the chapter require to be kept
      denies: the Administrator has not asked the person for any record
    records_given:
      from: [35]
      says: the person makes the required records available to the Administrator
      denies: the person does not make the required records available to the Administrator
    test_requested:
      from: [36]
      says: the Administrator asks the person to allow a test or inspection of the system and its crew to determine compliance
        with part 107
      denies: the Administrator has not asked to test or inspect the system or its crew
    test_allowed:
      from: [36]
      says: the person allows the Administrator to test and inspect the system and its crew
      denies: the person does not allow the Administrator to test or inspect the system and its crew
    holds_declaration:
      from: [37, 40]
      says: the manufacturer holds an FAA-accepted declaration of compliance under subpart D
      denies: the manufacturer holds no FAA-accepted declaration of compliance
    declaration_requested:
      from: [37]
      only if: holds_declaration
      says: the Administrator asks the manufacturer for its declaration of compliance and the other records it is required
        to keep
      denies: the Administrator has not asked the manufacturer for any documents
    declaration_given:
      from: [38]
      only if: holds_declaration
      says: the manufacturer makes its declaration of compliance available to the Administrator
      denies: the manufacturer does not make its declaration of compliance available to the Administrator
    other_records_given:
      from: [39]
      only if: holds_declaration
      says: the manufacturer makes all its other required documents, records and reports available to the Administrator
      denies: the manufacturer does not make its other required records available to the Administrator
    facility_requested:
      from: [40]
      says: the Administrator asks to inspect the manufacturer's facilities, technical data and manufactured small UAS and
        to witness the tests necessary to determine compliance with subpart D
      denies: the Administrator has not asked the manufacturer for any inspection or to witness any test
    facility_allowed:
      from: [40]
      says: the manufacturer allows the Administrator to inspect its facilities, technical data and manufactured small UAS
      denies: the manufacturer does not allow the Administrator to inspect its facilities, technical data and manufactured
        small UAS
    witness_allowed:
      from: [40]
      says: the manufacturer allows the Administrator to witness the compliance tests
      denies: the manufacturer does not allow the Administrator to witness the compliance tests
    injury:
      from: [42]
      choices: {serious: a serious injury to a person, unconscious: a person briefly losing consciousness, minor: no bodily
          harm beyond a minor scratch to a person who stayed conscious, unhurt: no injury or loss of consciousness}
      says: the small unmanned aircraft operation resulted in {}
    damage:
      from: [43, 44, 46, 47]
      choices: {undamaged: no property damage, own_aircraft: damage only to the small unmanned aircraft itself, repairable: repairable
          damage to a neighbor's property, total_loss: the total loss of an item of a neighbor's property}
      says: the operation caused {}
    materials:
      from: [46]
      only if: damage is repairable
      currency: $
      min: 20
      max: 600
      step: 10
      name: the cost of materials
      says: materials for the repair cost {}
    labor:
      from: [46]
      only if: damage is repairable
      currency: $
      min: 20
      max: 500
      step: 10
      name: the cost of labor
      says: labor for the repair costs {}
    market_value:
      from: [47]
      only if: damage is total_loss
      currency: $
      min: 50
      max: 1500
      step: 10
      name: the fair market value of the lost property
      says: the lost property had a fair market value of {}
    operation_date:
      from: [41]
      type: date
      min: 2025-06-01
      max: 2025-06-15
      name: the date of the operation
      says: the operation took place on {}
    report_date:
      from: [41]
      type: date
      min: 2025-06-01
      max: 2025-07-05
      name: the date of the report
      says: the remote pilot in command reports the operation to the FAA, in a manner acceptable to the Administrator, on
        {}
    manipulates:
      from: [49]
      says: the person manipulates the flight controls of a small unmanned aircraft system
      denies: the person does not manipulate the flight controls of a small unmanned aircraft system
    acts_as_pic:
      from: [53]
      says: the person acts as remote pilot in command
      denies: the person does not act as remote pilot in command
    certificated:
      from: [51, 54]
      says: the person holds a remote pilot certificate with a small UAS rating issued under subpart C
      denies: the person holds no remote pilot certificate with a small UAS rating
    knowledge:
      from: [70, 71, 72, 73]
      only if: certificated
      choices: {initial: passing the initial aeronautical knowledge test on the § 107.73 areas, recurrent: completing recurrent
          training on the § 107.73 areas, part61: completing training on the § 107.74 areas as a part 61 private pilot who
          meets the § 61.56 flight review requirements}
      says: the person's most recent knowledge test or training, done in a manner acceptable to the Administrator, was {}
    knowledge_age:
      from: [70]
      only if: certificated
      unit: months
      type: integer
      min: 2
      max: 40
      sharp: no
      name: the time since the person's most recent knowledge test or training
      says: the person's most recent knowledge test or training was {} ago
    supervised:
      from: [52]
      says: the person is under the direct supervision of a remote pilot in command
      denies: the person is not under the direct supervision of a remote pilot in command
    can_take_over:
      from: [52]
      only if: supervised
      says: the supervising remote pilot in command can immediately take direct control of the flight
      denies: the supervising remote pilot in command cannot immediately take direct control of the flight
    foreign_registered:
      from: [55]
      says: the aircraft is a civil foreign-registered small unmanned aircraft
      denies: the small unmanned aircraft is registered in the United States
    foreign_authorized:
      from: [55]
      only if: foreign_registered
      says: the Administrator has authorized the person to operate the foreign-registered aircraft without an FAA-issued remote
        pilot certificate
      denies: the Administrator has not authorized the person to operate without an FAA-issued remote pilot certificate
    operates:
      from: [57]
      says: the person operates the civil small unmanned aircraft system
      denies: the person does not operate the civil small unmanned aircraft system
    safe_condition:
      from: [58]
      says: the small unmanned aircraft system is in a condition for safe operation
      denies: the small unmanned aircraft system is not in a condition for safe operation
    preflight_check:
      from: [59]
      says: before this flight the remote pilot in command checks whether the system is in a condition for safe operation
      denies: the remote pilot in command starts this flight without checking the system's condition
    knows_unsafe:
      from: [60]
      says: during the flight the person knows or has reason to know that the system is no longer in a condition for safe
        operation
      denies: during the flight the person neither knows nor has reason to know of anything unsafe about the system
    continues:
      from: [60]
      says: the person continues the flight
      denies: the person ends the flight at once
    health:
      from: [61]
      choices: {known_physical: knows that they have a physical condition that would interfere with safe operation of the
          system, known_mental: knows that they have a mental condition that would interfere with safe operation of the system,
        reason: has reason to know that they have a condition that would interfere with safe operation of the system, harmless: has
          only a mild condition that would not interfere with safe operation of the system, healthy: has no physical or mental
          condition}
      says: the person {}
    activity:
      from: [61]
      choices: {controls: manipulates the flight controls, pic: acts as remote pilot in command, observer: acts as visual
          observer, participant: acts as a direct participant, watches: only watches and takes no part}
      says: during the small unmanned aircraft operation the person {}
    designated:
      from: [62]
      choices: {before: before the flight, during: during the flight, after: only after the flight has ended, never: at no
          time}
      says: a remote pilot in command is designated {}
    ensures_no_hazard:
      from: [64]
      says: the remote pilot in command makes sure that the aircraft will pose no undue hazard to other people, aircraft or
        property if control is lost
      denies: the remote pilot in command flies where a loss of control would pose an undue hazard to other people
    can_direct:
      from: [66]
      says: the remote pilot in command is able to direct the aircraft so as to keep it within the applicable rules
      denies: the remote pilot in command has no way to direct the aircraft
    emergency:
      from: [67, 68]
      says: there is an in-flight emergency that requires immediate action
      denies: there is no in-flight emergency
    deviation_needed:
      from: [67, 68]
      only if: emergency
      says: the deviation from a part 107 rule goes no further than is necessary to meet the emergency
      denies: the deviation from a part 107 rule goes beyond what is necessary to meet the emergency
    deviated:
      from: [68]
      says: the remote pilot in command deviated from a part 107 rule as far as necessary to meet an in-flight emergency requiring
        immediate action
      denies: the remote pilot in command did not deviate from any rule
    report_requested:
      from: [68]
      only if: deviated
      says: the Administrator requests a report of the deviation
      denies: the Administrator has not requested a report of the deviation
    sends_written:
      from: [68]
      says: the remote pilot in command sends the Administrator a written deviation report
      denies: the remote pilot in command sends the Administrator no written deviation report
  assume: [report_date >= operation_date]
  rules:
    applies:
      from: [1, 2, 3, 4, 5, 6, 7, 8, 16]
      outcome: part_applies
      question: Does part 107 apply to this unmanned aircraft flight?
      when: civil and in_us and aircraft_weight + load_weight < 55 pounds
      unless: air_carrier or under_44809 or (uses_exemption and not exemption_keeps_part) or (elects_91 and airworthiness_certificate)
      is: yes
      otherwise: no
      unused: [49, 44809, 333, 112, 95, 44807, 91]
      checked: 34ef8c67581c
    subpart_b:
      from: [48, 1, 3, 4, 5, 6, 7, 8, 16]
      outcome: subpart_b_applies
      question: Does subpart B (Operating Rules) apply to this unmanned aircraft flight?
      when: part_applies
      is: yes
      otherwise: no
      unused: [49, 44809, 333, 112, 95, 44807, 91]
      checked: 727ffc76fc12
    part21:
      from: [9, 10]
      outcome: part_21_applies
      question: Does part 21 apply to this small unmanned aircraft system, which is operated under part 107?
      when: over_people_140
      is: yes
      otherwise: no
      unused: [21, 107.140]
      checked: 53629aedeb9a
    conflict:
      from: [12]
      outcome: controlling_definition
      question: For purposes of part 107, which definition controls when a part 107 definition conflicts with one in § 1.1?
      is: the part 107 definition
      options: [the § 1.1 definition, the more recently adopted definition, the stricter definition]
      unused: [1.1]
      checked: 8b2ccb0d5884
    small:
      from: [16, 18]
      outcome: is_small_unmanned
      question: Does the aircraft count as a small unmanned aircraft?
      when: not human_aboard and aircraft_weight + load_weight < 55 pounds
      is: yes
      otherwise: no
      checked: c3915571388f
    falsify:
      from: [20, 21, 22]
      must not: record_act in [false_made, false_caused, altered, copied_fraud]
      checked: 30dd4ed1db57
    sanctions:
      from: [23, 20, 21, 22, 24, 25, 26, 27]
      outcome: basis_for_measure
      question: Does § 107.5 make the person's act a basis for the measure being considered?
      when: record_act in [false_made, false_caused, altered, copied_fraud] and sanction in [deny_certificate, deny_waiver,
        deny_declaration, suspend, revoke, penalty]
      is: yes
      otherwise: no
      checked: e64c123f5220
    carry:
      from: [29, 28]
      when: role in [pic, owner, controls] and exercising
      must: carries_certificate and carries_id
      checked: 17d564c4fc48
    present:
      from: [30, 28, 31, 32, 33, 34, 76, 77, 78, 79]
      when: role in [pic, owner, controls] and requester in [administrator, ntsb, federal, state, local, tsa]
      must: presents
      question: Must the person present their remote pilot certificate and identification for inspection?
      unused: [107.67, 1, 3]
      checked: 1f788b859e23
    records:
      from: [35, 28]
      when: role in [pic, owner, controls] and records_requested
      must: records_given
      question: Must the person make the required records available to the Administrator?
      checked: 6acea5538cda
    allow_test:
      from: [36]
      when: role in [pic, owner, controls, observer] and test_requested
      must: test_allowed
      question: Must the person allow the Administrator to test or inspect the system and its crew?
      checked: 5617a5549506
    holder_records:
      from: [37, 38, 39]
      when: holds_declaration and declaration_requested
      must: declaration_given and other_records_given
      checked: 05d55817482a
    holder_inspection:
      from: [40]
      when: holds_declaration and facility_requested
      must: facility_allowed and witness_allowed
      checked: f2754cd6414a
    reportable:
      from: [41, 42, 43, 44, 45, 46, 47]
      outcome: must_report
      question: Must the remote pilot in command report this operation to the FAA?
      when: injury in [serious, unconscious] or (damage is repairable and materials + labor > $500) or (damage is total_loss
        and market_value > $500)
      is: yes
      otherwise: no
      unused: [10]
      checked: bf5012ff11a0
    report_deadline:
      from: [41, 42, 43, 44, 45, 46, 47]
      amount: last_report_day
      question: What is the last day on which the remote pilot in command may report the operation to the FAA?
      when: must_report
      is: operation_date + 10 days
      checked: 97cfc76913eb
    report_in_time:
      from: [41, 42, 43, 44, 45, 46, 47]
      when: must_report
      must: report_date <= operation_date + 10 days
      checked: 61cfeaffa3da
    controls:
      from: [49, 50, 51, 52, 55, 69, 70, 71, 72, 73]
      must not: manipulates
      unless: (certificated and knowledge in [initial, recurrent, part61] and knowledge_age <= 24 months) or (supervised and
        can_take_over) or (foreign_registered and foreign_authorized)
      question: May the person manipulate the flight controls of the small unmanned aircraft system?
      unused: [107.65, 107.73, 107.74, 61, 61.56]
      checked: 24001a1c9197
    pic_certificate:
      from: [53, 54, 55, 69, 70, 71, 72, 73]
      must not: acts_as_pic
      unless: (certificated and knowledge in [initial, recurrent, part61] and knowledge_age <= 24 months) or (foreign_registered
        and foreign_authorized)
      question: May the person act as remote pilot in command?
      unused: [107.65, 107.73, 107.74, 61, 61.56]
      checked: 165e07b94d8f
    safe_operation:
      from: [57, 58]
      must not: operates
      unless: safe_condition
      question: May the person operate the civil small unmanned aircraft system?
      checked: 0ac0ca4cc2b7
    preflight:
      from: [59]
      must: preflight_check
      checked: 22dfafe7bbbe
    stop_flight:
      from: [60]
      when: knows_unsafe
      must not: continues
      question: May the person continue the flight?
      checked: 6a2448bc3644
    medical:
      from: [61]
      when: health in [known_physical, known_mental, reason]
      must not: activity in [controls, pic, observer, participant]
      checked: bbaf7cf5c7f8
    designate:
      from: [62]
      must: designated in [before, during]
      checked: 54077ac4a5ea
    authority:
      from: [63]
      outcome: final_authority
      question: Who is directly responsible for, and the final authority as to, the operation of a small unmanned aircraft
        system?
      is: the remote pilot in command
      options: [the visual observer, the owner of the aircraft, the manufacturer of the aircraft]
      checked: 762b059f4521
    no_hazard:
      from: [64]
      must: ensures_no_hazard
      checked: dd7b5c016572
    ensure_compliance:
      from: [65]
      outcome: who_ensures_compliance
      question: Who must ensure that a small UAS operation complies with all applicable regulations of the chapter?
      is: the remote pilot in command
      options: [the visual observer, the manufacturer of the aircraft, the owner of the launch site]
      checked: dd9e9ac0ae59
    direct:
      from: [66]
      must: can_direct
      checked: 78b073ce6629
    deviate:
      from: [67]
      outcome: may_deviate
      question: May the remote pilot in command make this deviation from a part 107 rule under the emergency provision?
      when: emergency and deviation_needed
      is: yes
      otherwise: no
      checked: 31bfe28c70d7
    deviation_report:
      from: [68, 67]
      when: deviated and report_requested
      must: sends_written
      question: Must the remote pilot in command send the Administrator a written deviation report?
      checked: ab2eca9cf88c
  other:
  - from: [11]
    kind: background
    why: lead-in to the definitions
  - from: [13, 14, 15, 17, 19]
    kind: definition
    why: meanings of terms, with nothing to decide
  - from: [56]
    kind: unwritten
    why: requires compliance with a provision whose content is not given
- model: large-language-model
  provisions:
  - {id: § 107.23, key: 77a9070027c2061d, first: 1, ends: 0-12 15-120 123-226}
  - {id: § 107.25, key: 0ef2087dcd9897a5, first: 4, ends: 0-47 50-72 75-110 110-238}
  - {id: § 107.27, key: 0eafc05e185880d4, first: 8, ends: 0-171}
  - {id: § 107.29, key: c8c869dd65a2e968, first: 9, ends: 3-100 100-107 110-249 252-383 383-565 568-642 642-779 779-961 964-1037
      1040-1134 1137-1231 1234-1292 1295-1439 1439-1555}
  - {id: § 107.31, key: 5f96daeb4ddb099a, first: 23, ends: 3-37 37-259 262-296 299-368 371-420 423-497 500-622 625-724 727-743}
  - {id: § 107.33, key: 78ddbab13f79c415, first: 32, ends: 0-89 92-265 268-382 385-531 534-623 626-713}
  - {id: § 107.35, key: 17ccd24dcd5ef409, first: 38, ends: 0-138}
  - {id: § 107.36, key: 5c983c277be72311, first: 39, ends: 0-51 51-122}
  - {id: § 107.37, key: c514f338a2e9c767, first: 41, ends: 3-109 109-231 231-247 250-341}
  - {id: § 107.39, key: de3e34b00cd73598, first: 45, ends: 0-55 55-62 65-143 146-287 290-390}
  - {id: § 107.41, key: 6e9b62d83eb16420, first: 50, ends: 0-154 154-218}
  - {id: § 107.43, key: c4cdb05e8ef75f41, first: 52, ends: 0-132}
  - {id: § 107.45, key: 034e2350be26f21a, first: 53, ends: 0-69 69-144}
  - {id: § 107.47, key: acc27bf4d5da51b3, first: 55, ends: 0-107}
  - {id: § 107.49, key: 35595da0355b1518, first: 56, ends: 0-42 45-161 161-187 190-213 216-254 257-304 307-326 329-531 534-632
      635-780 783-936 939-1107}
  - {id: § 107.51, key: 9d373c020a2dc8ce, first: 68, ends: 0-187 190-267 270-349 349-380 383-427 430-500 503-604 604-809 812-883
      886-910 913-947}
  - {id: § 107.52, key: 145a7c1ef71d86f5, first: 79, ends: 0-122}
  - {id: § 107.53, key: 5e2789c7db94864d, first: 80, ends: 0-139}
  - {id: § 107.56, key: 5baf846d2dab3a09, first: 81, ends: 0-89}
  - {id: § 107.65, key: a5a13a9e49db337d, first: 82, ends: 0-75 75-194 197-283 286-360 363-575 578-878, context: yes}
  - {id: § 107.100, key: 910d89f23a920316, first: 88, ends: 0-205, context: yes}
  - {id: § 107.105, key: c8ffad03b3d2be1a, first: 89, ends: 0-179 179-221 221-263 263-296, context: yes}
  - {id: § 107.110, key: dff99389678270e6, first: 93, ends: 0-29 32-87 90-243 246-335 338-444 444-523, context: yes}
  - {id: § 107.120, key: c9e8c508d0641b33, first: 99, ends: 3-112 115-270 273-365 368-399 402-649 652-741 741-835 838-930
      930-1061 1061-1137 1137-1176 1179-1325 1329-1512 1517-1625 1628-1674 1674-1793 1796-1896 1900-1993, context: yes}
  - {id: § 107.130, key: 75664bf4c2d5ed65, first: 117, ends: 3-112 115-273 276-368 371-402 405-657 660-749 749-843 846-938
      938-1069 1069-1145 1145-1184 1187-1333 1337-1520 1525-1633 1636-1682 1682-1801 1804-1904 1908-2001, context: yes}
  - {id: § 107.200, key: 6ae083c18b0be331, first: 135, ends: 3-216 219-406 409-497 500-561 564-650 653-734, context: yes}
  - {id: § 107.205, key: 34071653503b2728, first: 141, ends: 0-104 107-159 159-271 274-379 382-431 431-543 546-575 578-640
      643-682 685-719 722-763 766-825 828-872, context: yes}
  variables:
    careless:
      from: [2]
      says: the pilot flies the drone in a careless or reckless manner
      denies: the pilot flies the drone with care
    endangers:
      from: [2]
      says: the way the drone is flown endangers another person's life or property
      denies: the way the drone is flown endangers nobody else's life or property
    drops:
      from: [3]
      says: the pilot lets an object be dropped from the drone
      denies: nothing is dropped from the drone
    drop_hazard:
      from: [3]
      only if: drops
      says: the drop creates an undue hazard to persons or property
      denies: the drop creates no hazard to persons or property
    platform:
      from: [5, 6]
      choices: {moving_aircraft: a moving aircraft, moving_truck: a moving truck, moving_boat: a moving boat, parked_van: a
          parked van, ground: a fixed spot on the ground}
      says: the pilot's control position is {}
    sparse:
      from: [7]
      says: the flight is over a sparsely populated area
      denies: the flight is over a densely populated area
    for_hire:
      from: [7]
      says: the drone is transporting another person's property for pay
      denies: the drone is not transporting anyone else's property
    role:
      from: [8, 38, 55]
      choices: {pic: the remote pilot in command, controls: the one manipulating the flight controls under someone else's
          command, observer: the visual observer, spectator: only a spectator}
      says: the person is {}
    at_night:
      from: [9]
      says: the flight takes place at night
      denies: the flight takes place in full daylight
    trained_on:
      from: [11]
      type: date
      min: 2020-10-01
      max: 2022-03-31
      name: the date of the knowledge test or training
      says: the remote pilot in command last completed an initial knowledge test or training under § 107.65 on {}
    lit:
      from: [12, 13, 15, 16]
      says: the drone has anti-collision lighting that stays lighted throughout the flight
      denies: the drone's anti-collision lighting is switched off during the flight
    light_range:
      from: [12, 15]
      only if: lit
      unit: statute miles
      min: 1
      max: 6
      name: the distance for which the anti-collision lighting is visible at full intensity
      says: at full intensity the anti-collision lighting is visible for {}
    flash_ok:
      from: [12, 15]
      only if: lit
      says: the lighting flashes at a rate sufficient to avoid a collision
      denies: the lighting flashes too slowly to avoid a collision
    light_change:
      from: [13, 16]
      choices: {dim: reduce the intensity of the anti-collision lighting, off: switch the anti-collision lighting off}
      says: during a flight after sunset the remote pilot in command wants to {}
    safety_finding:
      from: [13, 16]
      says: the remote pilot in command has determined that, because of operating conditions, less light would be in the interest
        of safety
      denies: the remote pilot in command has found no safety reason for less light
    alaska:
      from: [18, 19, 20]
      says: the flight is in Alaska
      denies: the flight is in a state other than Alaska
    almanac:
      from: [20]
      only if: alaska
      says: the Air Almanac shows the time of the flight as within civil twilight
      denies: the Air Almanac shows the time of the flight as outside civil twilight
    flight_time:
      from: [18, 19]
      type: time
      min: 05:00
      max: 20:30
      name: the time of the flight
      says: the drone is in the air at {}
    sunrise:
      from: [18]
      type: time
      min: 05:45
      max: 07:30
      name: the time of official sunrise
      says: official sunrise is at {}
    sunset:
      from: [19]
      type: time
      min: 17:30
      max: 19:45
      name: the time of official sunset
      says: official sunset is at {}
    flight_date:
      from: [21]
      type: date
      min: 2021-04-22
      max: 2021-12-31
      name: the date of the night flight
      says: the night flight is planned for {}
    waiver_issued:
      from: [21, 22]
      type: date
      min: 2020-10-01
      max: 2021-08-31
      name: the date the certificate of waiver was issued
      says: the pilot's certificate of waiver under § 107.200 was issued on {}
    waiver_night:
      from: [22]
      says: the certificate of waiver authorizes deviation from § 107.29
      denies: the certificate of waiver authorizes deviation only from § 107.35
    vision_aid:
      from: [23, 24]
      choices: {naked_eye: with the naked eye, glasses: with ordinary corrective glasses and no other device, contacts: with
          corrective contact lenses and no other device, binoculars: only through binoculars, video: only on a video screen}
      says: the crew members can see the drone {}
    sight_throughout:
      from: [23]
      says: every crew member is able to see the drone throughout the entire flight
      denies: for part of the flight the drone is hidden from the crew
    knows_location:
      from: [25]
      says: the crew's view lets them know the drone's location
      denies: the crew's view is too poor to know the drone's location
    knows_attitude:
      from: [26]
      says: the crew's view lets them determine the drone's attitude, altitude and direction of flight
      denies: the crew's view is too poor to determine the drone's attitude, altitude and direction of flight
    sees_traffic:
      from: [27]
      says: the crew's view lets them observe the airspace for other traffic or hazards
      denies: the crew's view does not let them observe the airspace for other traffic or hazards
    sees_danger:
      from: [28]
      says: the crew's view lets them tell whether the drone endangers anyone's life or property
      denies: the crew's view does not let them tell whether the drone endangers anyone's life or property
    pic_watches:
      from: [30]
      says: the remote pilot in command keeps the drone in unaided sight for the entire flight
      denies: the remote pilot in command does not watch the drone at all
    controller_watches:
      from: [30]
      says: the person manipulating the flight controls keeps the drone in unaided sight for the entire flight
      denies: the person manipulating the flight controls does not watch the drone at all
    observer_used:
      from: [31, 32]
      says: a visual observer is used
      denies: no visual observer is used
    observer_watches:
      from: [31]
      only if: observer_used
      says: the visual observer keeps the drone in unaided sight for the entire flight
      denies: the visual observer stops watching the drone for part of the flight
    communicate:
      from: [33]
      only if: observer_used
      says: the remote pilot in command, the person at the controls and the visual observer keep in effective communication
        at all times
      denies: communication with the visual observer is lost for part of the flight
    ensures_observer:
      from: [34]
      only if: observer_used
      says: the remote pilot in command makes sure that the visual observer can see the drone in the manner specified in §
        107.31
      denies: the remote pilot in command does not make sure that the visual observer can see the drone
    coord_scan:
      from: [35, 36]
      only if: observer_used
      says: the remote pilot in command, the person at the controls and the visual observer coordinate to scan the airspace
        for collision hazards
      denies: the crew do not coordinate to scan the airspace for collision hazards
    coord_position:
      from: [35, 37]
      only if: observer_used
      says: the remote pilot in command, the person at the controls and the visual observer coordinate to keep track of the
        drone's position by direct visual observation
      denies: the crew do not coordinate to keep track of the drone's position by direct visual observation
    several:
      from: [38]
      says: the person has that role for more than one unmanned aircraft at the same time
      denies: the person has that role for only one unmanned aircraft at a time
    hazmat:
      from: [39, 40]
      says: the drone carries a material that 49 CFR 171.8 defines as hazardous
      denies: the drone carries nothing that 49 CFR 171.8 defines as hazardous
    traffic:
      from: [41]
      choices: {airplane: an airplane, helicopter: a helicopter, balloon: a hot-air balloon, launch: a launch vehicle, reentry: a
          reentry vehicle}
      says: the drone encounters {}
    gives_way:
      from: [41, 42]
      says: the drone gives way to the other craft
      denies: the drone does not give way to the other craft
    passing:
      from: [42]
      choices: {above: over, beneath: under, ahead: ahead of, behind: behind}
      says: the drone passes {} the other craft
    well_clear:
      from: [43]
      says: the drone stays well clear of the other craft
      denies: the drone is not well clear of the other craft
    too_close:
      from: [44]
      says: the pilot flies the drone so close to another aircraft that there is a collision hazard
      denies: the pilot keeps the drone far enough from other aircraft that there is no collision hazard
    participant:
      from: [47]
      says: the person on the flight path is directly participating in the drone's operation
      denies: the person on the flight path takes no part in the drone's operation
    shelter:
      from: [48]
      choices: {roof: under a covered structure that gives reasonable protection from a falling drone, parked: inside a stationary
          car that gives reasonable protection from a falling drone, convertible: in a parked open-top car that gives no protection
          from a falling drone, moving: inside a moving car, outdoors: standing in the open}
      says: the person on the flight path is {}
    category:
      from: [49]
      says: the operation qualifies under one of the operational categories of subpart D
      denies: the operation qualifies under none of the operational categories of subpart D
    airspace:
      from: [50]
      choices: {class_b: Class B airspace, class_c: Class C airspace, class_d: Class D airspace, class_e_surface: the surface
          area of Class E airspace designated for an airport, class_e_other: Class E airspace outside the lateral boundaries
          of any airport's surface area, class_g: Class G airspace far from any airport}
      says: the planned flight is within {}
    atc:
      from: [51]
      says: the pilot has prior authorization from Air Traffic Control
      denies: the pilot has no prior authorization from Air Traffic Control
    facility:
      from: [52]
      choices: {airport: an airport, heliport: a heliport, seaplane_base: a seaplane base}
      says: the drone is flown near {}
    interferes:
      from: [52]
      says: the drone interferes with the facility's operations and traffic patterns
      denies: the drone does not interfere with the facility's operations or traffic patterns
    area:
      from: [53]
      choices: {prohibited: a prohibited area, restricted: a restricted area, ordinary: an area that is neither prohibited
          nor restricted}
      says: the planned flight is in {}
    agency_permission:
      from: [54]
      says: the pilot has permission from the agency that uses or controls the area
      denies: the pilot has no permission from any agency that uses or controls the area
    assess_risks:
      from: [57]
      says: before flight the remote pilot in command considers the risks to persons and property nearby, on the surface and
        in the air
      denies: before flight the remote pilot in command gives no thought to the risks to persons and property nearby
    assess_weather:
      from: [59]
      says: before flight the remote pilot in command assesses the local weather
      denies: the remote pilot in command takes off without assessing the local weather
    assess_airspace:
      from: [60]
      says: before flight the remote pilot in command assesses the local airspace and any flight restrictions
      denies: the remote pilot in command takes off without assessing the local airspace and flight restrictions
    assess_people:
      from: [61]
      says: before flight the remote pilot in command assesses where persons and property are on the surface
      denies: the remote pilot in command takes off without assessing where persons and property are on the surface
    assess_ground:
      from: [62]
      says: before flight the remote pilot in command assesses other ground hazards
      denies: the remote pilot in command takes off without assessing other ground hazards
    brief_conditions:
      from: [63]
      says: before flight the remote pilot in command makes sure all direct participants are informed of the operating conditions
        and potential hazards
      denies: a direct participant is left uninformed of the operating conditions and potential hazards before flight
    brief_procedures:
      from: [63]
      says: before flight the remote pilot in command makes sure all direct participants are informed of the emergency and
        contingency procedures
      denies: a direct participant is left uninformed of the emergency and contingency procedures before flight
    brief_roles:
      from: [63]
      says: before flight the remote pilot in command makes sure all direct participants are informed of the roles and responsibilities
      denies: a direct participant is left uninformed of the roles and responsibilities before flight
    links_checked:
      from: [64]
      says: before flight the remote pilot in command makes sure all control links between the ground control station and
        the drone work properly
      denies: the remote pilot in command takes off without making sure the control links work properly
    powered:
      from: [65]
      says: the drone is powered
      denies: the drone is an unpowered glider
    power_checked:
      from: [65]
      says: before flight the remote pilot in command makes sure there is enough power for the intended operational time
      denies: the remote pilot in command does not check the available power before flight
    has_load:
      from: [66]
      says: an object is attached to or carried by the drone
      denies: no object is attached to or carried by the drone
    load_secure:
      from: [66]
      only if: has_load
      says: before flight the remote pilot in command makes sure the object is secure
      denies: the remote pilot in command takes off without making sure the object is secure
    load_handling:
      from: [66]
      only if: has_load
      says: before flight the remote pilot in command makes sure the object does not adversely affect flight characteristics
        or controllability
      denies: the remote pilot in command takes off without checking the object's effect on flight characteristics or controllability
    under_subpart_d:
      from: [67]
      says: the operation will be conducted over human beings under subpart D
      denies: the operation will not be conducted over human beings
    category_checked:
      from: [67]
      says: before flight the remote pilot in command makes sure the drone meets the aircraft requirements of the applicable
        subpart D category
      denies: the remote pilot in command does not check the drone against the aircraft requirements of any subpart D category
    speed:
      from: [69]
      unit: knots
      min: 30
      max: 120
      name: the drone's groundspeed
      says: the drone's groundspeed is {}
    altitude:
      from: [70, 73]
      unit: feet
      min: 100
      max: 1200
      step: 10
      name: the drone's altitude above ground level
      says: the drone flies {} above ground level
    structure_distance:
      from: [72]
      unit: feet
      min: 50
      max: 800
      step: 10
      name: the drone's horizontal distance from the nearest structure
      says: the drone is {} horizontally from the only structure in the area
    structure_height:
      from: [73]
      unit: feet
      min: 50
      max: 700
      step: 10
      name: the height of the structure
      says: the top of the only structure in the area is {} above the level ground
    visibility:
      from: [74, 75]
      unit: statute miles
      min: 1
      max: 8
      name: the flight visibility from the control station
      says: flight visibility observed from the control station is {}
    below_cloud:
      from: [77]
      unit: feet
      min: 100
      max: 1500
      step: 50
      name: the drone's distance below the cloud overhead
      says: the drone is {} below the cloud overhead
    beside_cloud:
      from: [78]
      unit: feet
      min: 500
      max: 5000
      step: 100
      name: the drone's horizontal distance from the nearest cloud at its own level
      says: the drone is {} horizontally from the nearest cloud at its own level
    transponder_on:
      from: [79]
      says: the pilot operates the drone with a transponder on
      denies: the pilot operates the drone with no transponder on
    transponder_authorized:
      from: [79]
      says: the Administrator has authorized the pilot to operate with a transponder on
      denies: the Administrator has not authorized the pilot to operate with a transponder on
    adsb_on:
      from: [80]
      says: the pilot operates the drone with ADS-B Out equipment in transmit mode
      denies: the pilot operates the drone with no ADS-B Out equipment transmitting
    adsb_authorized:
      from: [80]
      says: the Administrator has authorized the pilot to transmit with ADS-B Out
      denies: the Administrator has not authorized the pilot to transmit with ADS-B Out
    dimmed:
      from: [13, 16]
      only if: lit
      says: the remote pilot in command reduces the intensity of the anti-collision lighting for the flight
      denies: the remote pilot in command keeps the anti-collision lighting at full intensity
  assume: [flight_date >= waiver_issued]
  rules:
    reckless:
      from: [2, 1]
      must not: careless and endangers
      checked: 76a6ef39c7d2
    dropping:
      from: [3, 1]
      must not: drops and drop_hazard
      checked: 26b68c2a20d4
    moving_platform:
      from: [4, 5, 6, 7]
      outcome: may_operate_from_position
      question: Under the rule on moving vehicles and aircraft, may the pilot operate the drone from this position?
      when: platform in [parked_van, ground] or (platform in [moving_truck, moving_boat] and sparse and not for_hire)
      is: yes
      otherwise: no
      checked: aa47d80d586d
    alcohol_drugs:
      from: [8]
      outcome: bound_by_alcohol_rules
      question: Does the drone rule on alcohol or drugs require this person to comply with §§ 91.17 and 91.19?
      when: role in [pic, controls, observer]
      is: yes
      otherwise: no
      checked: 9bdf5ebd8f24
    night:
      from: [9, 10, 11, 12, 13]
      when: at_night
      must: trained_on > 2021-04-06 and lit and light_range >= 3 statute miles and flash_ok and (not dimmed or safety_finding)
      checked: a3390cee5f95
    dimming:
      from: [13, 16]
      outcome: may_change_lighting
      question: May the remote pilot in command make this change to the anti-collision lighting?
      when: light_change is dim and safety_finding
      is: yes
      otherwise: no
      checked: 3e71908d30ed
    twilight_lighting:
      from: [14, 15, 16]
      outcome: may_fly_in_twilight
      question: As far as lighting goes, may the drone be operated in this way during civil twilight?
      when: lit and light_range >= 3 statute miles and flash_ok and (not dimmed or safety_finding)
      is: yes
      otherwise: no
      checked: 0affd327e5f2
    twilight_period:
      from: [17, 18, 19, 20]
      outcome: civil_twilight
      question: Is the drone in the air during civil twilight?
      when: (alaska and almanac) or (not alaska and ((flight_time >= sunrise - 30 minutes and flight_time <= sunrise) or (flight_time
        >= sunset and flight_time <= sunset + 30 minutes)))
      is: yes
      otherwise: no
      checked: 7ca971f8bf10
    old_waiver:
      from: [21]
      outcome: night_waiver_barred
      question: Does the cut-off for older waivers bar the pilot from making the night flight under this certificate of waiver?
      when: flight_date > 2021-05-17 and waiver_issued < 2021-04-21
      is: yes
      otherwise: no
      checked: de40e7108b09
    waiver_termination:
      from: [22]
      outcome: waiver_terminates
      question: Is this one of the certificates of waiver that the rule terminates on May 17, 2021?
      when: waiver_night and waiver_issued < 2021-03-16
      is: yes
      otherwise: no
      unused: ['May 17, 2021']
      checked: 29f47b5b41d0
    line_of_sight:
      from: [23, 24, 25, 26, 27, 28]
      must: vision_aid in [naked_eye, glasses, contacts] and sight_throughout and knows_location and knows_attitude and sees_traffic
        and sees_danger
      checked: 28cd2cf6aefa
    who_watches:
      from: [29, 30, 31, 23, 24]
      outcome: sight_exercised
      question: Is the ability to see the drone being exercised by the people who are required to exercise it?
      when: (pic_watches and controller_watches) or (observer_used and observer_watches)
      is: yes
      otherwise: no
      checked: fee0386ab6d0
    observer_communication:
      from: [33, 32]
      when: observer_used
      must: communicate
      question: Does the visual observer rule require the crew to maintain effective communication with each other at all
        times on this flight?
      checked: 90c64d2c65ac
    observer_sight:
      from: [34, 32]
      when: observer_used
      must: ensures_observer
      question: Must the remote pilot in command ensure on this flight that a visual observer is able to see the drone?
      checked: 94538cff409d
    observer_coordination:
      from: [35, 32, 36, 37]
      when: observer_used
      must: coord_scan and coord_position
      checked: 4bdd39aeb85c
    multiple_aircraft:
      from: [38]
      when: role in [pic, controls, observer]
      must not: several
      question: May the person have that role for more than one unmanned aircraft at the same time?
      checked: 6f1953c9979b
    hazardous_material:
      from: [39, 40]
      must not: hazmat
      checked: 17fb23d560da
    right_of_way:
      from: [41, 42, 43]
      when: traffic in [airplane, helicopter, balloon, launch, reentry]
      must: gives_way and (passing is behind or well_clear)
      checked: 03b83dbedf86
    collision_hazard:
      from: [44]
      must not: too_close
      checked: f20d0c3d6d9f
    over_people:
      from: [45, 46, 47, 48, 49]
      outcome: may_fly_over_person
      question: May the pilot fly the drone over this person?
      when: participant or shelter in [roof, parked] or category
      is: yes
      otherwise: no
      checked: f67ceed08807
    controlled_airspace:
      from: [50, 51]
      outcome: may_fly_in_airspace
      question: As far as the class of airspace goes, may the pilot make the flight?
      when: airspace in [class_e_other, class_g] or atc
      is: yes
      otherwise: no
      checked: 9b1904720ddc
    near_airports:
      from: [52]
      when: facility in [airport, heliport, seaplane_base]
      must not: interferes
      question: May the drone be flown in a manner that interferes with the facility's operations and traffic patterns?
      checked: 097f95f87c34
    restricted_areas:
      from: [53, 54]
      outcome: may_fly_in_area
      question: Under the rule on prohibited or restricted areas, may the pilot make the flight?
      when: area is ordinary or agency_permission
      is: yes
      otherwise: no
      checked: 79cf643b5293
    notice_restrictions:
      from: [55]
      outcome: bound_by_notice_rules
      question: Is this person the one on whom the drone rule places the duty to comply with §§ 91.137 through 91.145 and
        99.7?
      when: role is pic
      is: yes
      otherwise: no
      checked: 551fa18f97df
    preflight_assessment:
      from: [57, 56, 58, 59, 60, 61, 62]
      must: assess_risks and assess_weather and assess_airspace and assess_people and assess_ground
      checked: abdea0b550d5
    preflight_briefing:
      from: [63, 56]
      must: brief_conditions and brief_procedures and brief_roles
      checked: 3f42fc92840b
    preflight_links:
      from: [64, 56]
      must: links_checked
      checked: 6a57e096c13f
    preflight_power:
      from: [65, 56]
      when: powered
      must: power_checked
      question: Must the remote pilot in command ensure before flight that there is enough power for the intended operational
        time?
      checked: ce0840e819ed
    preflight_load:
      from: [66, 56]
      when: has_load
      must: load_secure and load_handling
      checked: b6b4d43286d8
    preflight_category:
      from: [67, 56]
      when: under_subpart_d
      must: category_checked
      question: Must the remote pilot in command ensure before flight that the drone meets the aircraft requirements of the
        applicable subpart D category?
      checked: 4fefd947eb83
    speed_limit:
      from: [69, 68]
      must: speed <= 87 knots
      unused: [100]
      checked: 82c3066d630c
    altitude_limit:
      from: [70, 68, 71, 72, 73]
      must: altitude <= 400 feet or (structure_distance <= 400 feet and altitude <= structure_height + 400 feet)
      checked: 9952ea86d661
    minimum_visibility:
      from: [74, 68, 75]
      must: visibility >= 3 statute miles
      checked: a9a1370bb90e
    cloud_clearance:
      from: [76, 68, 77, 78]
      must: below_cloud >= 500 feet and beside_cloud >= 2000 feet
      checked: 98ec9db16e78
    transponder:
      from: [79]
      must not: transponder_on
      unless: transponder_authorized
      question: May the pilot operate the drone with a transponder on?
      checked: 671d482afff1
    adsb:
      from: [80]
      must not: adsb_on
      unless: adsb_authorized
      question: May the pilot operate the drone with ADS-B Out equipment in transmit mode?
      checked: 17e25487ab8b
  other:
  - from: [81]
    kind: background
    why: states what the subpart covers
- model: large-language-model
  provisions:
  - {id: § 107.3, key: ca3f2924d7962e31, first: 1, ends: 0-39 39-184 184-283 283-330 330-488 488-631 631-899 899-1010 1010-1217,
    context: yes}
  - {id: § 107.7, key: eedd0a44b85a6f0b, first: 10, ends: 3-103 106-279 282-442 445-462 466-531 536-584 588-656 659-779 782-1160
      1163-1288 1291-1352 1355-1436 1439-1680, context: yes}
  - {id: § 107.12, key: 157f8b5264e03fe4, first: 23, ends: 3-115 115-122 125-253 256-423 426-507 507-639 642-831, context: yes}
  - {id: § 107.29, key: c8c869dd65a2e968, first: 30, ends: 3-100 100-107 110-249 252-383 383-565 568-642 642-779 779-961 964-1037
      1040-1134 1137-1231 1234-1292 1295-1439 1439-1555, context: yes}
  - {id: § 107.57, key: 03d78ab016200a56, first: 44, ends: 3-234 237-356 359-426 429-502 505-616 619-686}
  - {id: § 107.59, key: ba7a7067f4c75e1f, first: 50, ends: 0-290 293-408 411-478}
  - {id: § 107.61, key: 5d4ef9eab61306bf, first: 53, ends: 0-135 138-160 163-220 220-416 419-556 559-669 672-758 761-972}
  - {id: § 107.63, key: d4dda6f894d6403d, first: 61, ends: 0-139 142-174 177-249 249-362 365-624 627-693 696-911 914-1032
      1035-1210}
  - {id: § 107.64, key: aaa0044a23ba7cbb, first: 70, ends: 3-186 189-248 251-292 295-334 337-399}
  - {id: § 107.65, key: a5a13a9e49db337d, first: 75, ends: 0-75 75-194 197-283 286-360 363-575 578-878}
  - {id: § 107.67, key: 6fea203333babbcf, first: 81, ends: 3-104 107-212 215-226 229-239 242-408 411-435 435-555 558-633}
  - {id: § 107.69, key: 53399d228f3ce6bd, first: 89, ends: 3-38 41-83 86-167 170-245 248-299 302-361 364-422 422-478 481-554
      557-704 707-781 784-828 831-981}
  - {id: § 107.71, key: 3152158ba52448ff, first: 102, ends: 0-104}
  - {id: § 107.73, key: 5f2d12ad0085c3c0, first: 103, ends: 0-89 92-198 201-307 310-386 389-418 421-441 444-467 470-499 502-554
      557-595 598-637 640-658 661-708 711-728}
  - {id: § 107.74, key: 1ab773dd786c59ab, first: 117, ends: 0-192 195-301 304-355 358-387 390-410 413-436 439-491 494-541
      544-561}
  - {id: § 107.79, key: 3de528c8ee135d55, first: 126, ends: 3-89 92-359 359-424, context: yes}
  variables:
    conviction:
      from: [44]
      choices: {marijuana: violating a State statute on growing marijuana, narcotics: violating a Federal statute on importing
          narcotic drugs, stimulants: violating a State statute on the sale of stimulant drugs, depressants: violating a Federal
          statute on the possession of depressant drugs, tax: violating a Federal statute on income tax, trespass: violating
          a State statute on trespassing}
      says: the person has one conviction, which is for {}
    conviction_date:
      from: [45]
      type: date
      min: 2023-01-01
      max: 2024-12-31
      name: the date of final conviction
      says: the conviction became final on {}
    decision_date:
      from: [45, 48, 51]
      type: date
      min: 2024-01-01
      max: 2025-12-31
      name: the date of the decision on the application
      says: the person's application for a remote pilot certificate is being decided on {}
    act_91:
      from: [47]
      says: the person committed an act prohibited by § 91.17(a) or § 91.19(a)
      denies: the person has never committed an act prohibited by § 91.17(a) or § 91.19(a)
    act_date:
      from: [48]
      type: date
      min: 2023-01-01
      max: 2024-12-31
      only if: act_91
      name: the date of the prohibited act
      says: the act prohibited by § 91.17(a) or § 91.19(a) took place on {}
    refusal:
      from: [50]
      choices: {police_test: to submit to a blood alcohol test requested by a law enforcement officer in accordance with §
          91.17(c), furnish: to furnish alcohol test results requested by the Administrator in accordance with § 91.17(c),
        release: to authorize the release of test results requested by the Administrator in accordance with § 91.17(d), client_test: to
          submit to a blood alcohol test requested only by a private client, insurer: to furnish alcohol test results requested
          only by an insurance company}
      says: the person refused {}
    refusal_date:
      from: [51]
      type: date
      min: 2023-01-01
      max: 2024-12-31
      name: the date of the refusal
      says: the refusal took place on {}
    age:
      from: [54]
      type: integer
      unit: years
      min: 13
      max: 40
      name: the person's age
      says: the person is {} old
    english:
      from: [55, 56]
      says: the person can read, speak, write and understand English
      denies: the person can read, write and understand English but cannot speak it
    medical_reason:
      from: [56]
      only if: not english
      says: the person's inability to speak English is due to medical reasons
      denies: the person's inability to speak English has no medical reason
    knows_condition:
      from: [57]
      says: the person has reason to know of having a physical or mental condition that would interfere with safely operating
        a small UAS
      denies: the person neither knows nor has reason to know of having any physical or mental condition that would interfere
        with safely operating a small UAS
    knowledge_step:
      from: [59, 60, 77, 78, 79, 80]
      choices: {initial_test: passing the initial aeronautical knowledge test on the areas in § 107.73, pilot_training: completing
          the training on the areas in § 107.74, self_study: reading a drone handbook at home}
      says: the only step the person has taken to show aeronautical knowledge is {}
    pilot_certificate:
      from: [60, 65, 79]
      choices: {private: a private pilot certificate issued under part 61, commercial: a commercial pilot certificate issued
          under part 61, student: only a student pilot certificate issued under part 61, no_certificate: no pilot certificate
          issued under part 61}
      says: the person holds {}
    flight_review:
      from: [60, 65, 79]
      only if: pilot_certificate in [private, commercial]
      says: the person has a current flight review under § 61.56
      denies: the person does not meet the flight review requirements of § 61.56
    accepted_form:
      from: [61]
      says: the person applies in a form and manner that the Administrator accepts
      denies: the person applies in a form that the Administrator does not accept
    evidence:
      from: [62, 63, 64, 65, 66]
      choices: {test_report: an airman knowledge test report showing a pass in the initial aeronautical knowledge test, other_proof: evidence
          of passing the initial aeronautical knowledge test that is not an airman knowledge test report, course_certificate: a
          certificate of completion of the part 107 initial training course on the areas in § 107.74, club_letter: a letter
          of recommendation from a drone club}
      says: the only evidence of knowledge in the person's application is {}
    paper:
      from: [64]
      says: the person uses a paper application
      denies: the person applies electronically
    recipient:
      from: [67]
      choices: {office: the responsible Flight Standards office, examiner: a designated pilot examiner, representative: an
          airman certification representative for a pilot school, instructor: a certificated flight instructor, authorized: a
          person whom the Administrator has authorized to accept it, retailer: a drone retailer who has no authorization from
          the Administrator, notary: a notary who has no authorization from the Administrator}
      says: the application is submitted to {}
    identity_verified:
      from: [68]
      says: whoever accepts the application verifies the applicant's identity in a manner acceptable to the Administrator
      denies: whoever accepts the application does not verify the applicant's identity
    shows_review:
      from: [69]
      says: the applicant shows a logbook endorsement for the flight review required by § 61.56
      denies: the applicant shows no logbook endorsement or other proof of the flight review required by § 61.56
    temporary_days:
      from: [70]
      type: integer
      unit: days
      min: 30
      max: 200
      name: the term of the temporary certificate
      says: the temporary remote pilot certificate is issued for {}
    found_qualified:
      from: [70]
      says: the Administrator finds the holder of the temporary certificate qualified under part 107
      denies: the Administrator finds the holder of the temporary certificate not qualified under part 107
    today:
      from: [72]
      type: date
      min: 2025-03-01
      max: 2025-05-31
      sharp: no
      name: today's date
      says: today is {}
    shown_expiry:
      from: [72]
      type: date
      min: 2025-04-01
      max: 2025-06-20
      sharp: no
      name: the expiration date shown on the temporary certificate
      says: the temporary certificate shows an expiration date of {}
    received:
      from: [73, 74]
      choices: {permanent: the permanent certificate, denial: a notice that the certificate sought is denied, revocation: a
          notice that the certificate sought is revoked, processing: only a notice that the application is still being processed,
        nothing: neither a permanent certificate nor any notice}
      says: the holder of the temporary certificate has received {}
    latest_step:
      from: [77, 78, 79, 80]
      choices: {initial: passing an initial aeronautical knowledge test on the areas in § 107.73, recurrent: completing recurrent
          training on the areas in § 107.73, part61_training: completing training on the areas in § 107.74, old_recurrent_test: 'passing
          a recurrent aeronautical knowledge test before April 6, 2021', photo_course: completing a course on photo editing}
      says: the only test or training the person has done in recent years was {}
    months_since:
      from: [76, 80]
      type: integer
      unit: months
      min: 1
      max: 36
      sharp: no
      name: the time since that test or training
      says: the person's latest test or training was {} before the planned flight
    acts_as_pic:
      from: [75]
      says: the person acts as remote pilot in command of a small UAS on the flight
      denies: the person does not act as remote pilot in command on the flight
    id_photo:
      from: [83]
      says: the test applicant's identification has the applicant's photograph
      denies: the test applicant's identification has no photograph
    id_signature:
      from: [84]
      says: the test applicant's identification has the applicant's signature
      denies: the test applicant's identification has no signature
    id_birth:
      from: [85]
      choices: {old_enough: a date of birth showing that the applicant has already reached the required age, in_time: a date
          of birth showing that the applicant will reach the required age before the knowledge test report expires, too_late: a
          date of birth showing that the applicant will reach the required age only after the knowledge test report expires,
        missing: no date of birth}
      says: the test applicant's identification has {}
    id_address:
      from: [86, 87]
      choices: {street: a street address as the permanent mailing address, po_box: a post office box number as the permanent
          mailing address, no_address: no mailing address}
      says: the test applicant's identification gives {}
    residential:
      from: [87]
      only if: id_address is po_box
      says: the test applicant also provides a current residential address
      denies: the test applicant provides no current residential address
    conduct:
      from: [90, 91, 92, 93, 94, 97]
      choices: {copies: copies the knowledge test, removes: intentionally removes the knowledge test from the test room, gives_part: gives
          part of the knowledge test to another applicant, receives_copy: receives a copy of the knowledge test from another
          applicant, gives_help: helps another applicant with an answer while the test is being given, gets_help: receives
          help with an answer while the test is being given, takes_for: takes part of the test on behalf of another person,
        represented: has another person represent the applicant at the test, causes: intentionally arranges for another applicant
          to copy the test, early: finishes the test early and hands all of it back to the proctor, studies: studies a textbook
          with a friend the day before the test, alone: answers the test questions alone and without any aid}
      says: the test applicant {}
    found_cheating:
      from: [98, 101]
      says: the Administrator has found that the applicant copied a knowledge test
      denies: the Administrator has made no finding that the applicant cheated or did any other prohibited act in connection
        with a knowledge test
    cheating_date:
      from: [98]
      type: date
      min: 2023-06-01
      max: 2024-12-31
      only if: found_cheating
      name: the date of the copying
      says: the applicant copied the test on {}
    new_request_date:
      from: [98]
      type: date
      min: 2025-01-01
      max: 2025-09-30
      sharp: no
      name: the date of the new application
      says: the applicant wants to make a new application on {}
    days_since_failure:
      from: [102]
      type: integer
      unit: days
      min: 2
      max: 30
      sharp: no
      name: the time since the failed test
      says: the applicant failed the knowledge test {} ago
    reapplies:
      from: [102]
      says: the applicant reapplies for the knowledge test today
      denies: the applicant has not reapplied for the knowledge test
    topic:
      from: [104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116, 118, 119, 120, 121, 122, 123, 124, 125]
      choices: {regulations: 'the regulations on small UAS rating privileges, limitations and flight operation', airspace: airspace
          classification, weather_sources: aviation weather sources, weather_effects: the effects of weather on small unmanned
          aircraft performance, loading: small unmanned aircraft loading, emergency: emergency procedures, crew: crew resource
          management, radio: radio communication procedures, performance: determining the performance of the small unmanned
          aircraft, drugs: the physiological effects of drugs and alcohol, judgment: aeronautical decision-making and judgment,
        airport: airport operations, maintenance: maintenance and preflight inspection procedures, night: operation at night,
        photography: aerial photography techniques, marketing: marketing a drone business, history: the history of aviation,
        insurance: choosing drone insurance}
      says: the topic that the person asks about is {}
    application_basis:
      from: [63, 65, 66]
      choices: {training_course: 'under § 107.63(a)(2), as a part 61 private pilot with a current flight review, and includes
          a certificate of completion of the initial training course on the areas in § 107.74', knowledge_test: 'under § 107.63(a)(1),
          and includes an airman knowledge test report showing a pass in the initial aeronautical knowledge test'}
      says: the person applies for a remote pilot certificate {}
    uses_aid:
      from: [95]
      says: the test applicant uses a calculator while the knowledge test is being given
      denies: the test applicant uses no material or aid while the knowledge test is being given
    aid_authorized:
      from: [96]
      says: the Administrator has specifically authorized the test applicant to use a calculator during the knowledge test
      denies: the Administrator has not authorized the test applicant to use any material or aid during the knowledge test
  assume: [decision_date >= conviction_date, decision_date >= refusal_date, not act_91 or decision_date >= act_date]
  rules:
    57a1:
      from: [44, 45]
      outcome: conviction_denial
      question: Is the conviction grounds for denying the application on the day it is decided?
      when: conviction in [marijuana, narcotics, stimulants, depressants] and decision_date <= conviction_date + 1 year
      is: yes
      otherwise: no
      checked: cd748216b1ff
    57a2:
      from: [44, 46]
      outcome: conviction_suspension
      question: Is the conviction a drug offense that is grounds for suspending or revoking a remote pilot certificate with
        a small UAS rating?
      when: conviction in [marijuana, narcotics, stimulants, depressants]
      is: yes
      otherwise: no
      checked: 54cf8c151c22
    57b1:
      from: [47, 48]
      outcome: act_denial
      question: On the day the application is decided, are there grounds to deny it for an act prohibited by § 91.17(a) or
        § 91.19(a)?
      when: act_91 and decision_date <= act_date + 1 year
      is: yes
      otherwise: no
      checked: 0cd1c19cb1b4
    57b2:
      from: [47, 49]
      outcome: act_suspension
      question: Are there grounds to suspend or revoke the person's remote pilot certificate for an act prohibited by § 91.17(a)
        or § 91.19(a)?
      when: act_91
      is: yes
      otherwise: no
      checked: 76b5fb3b2efd
    59a:
      from: [50, 51]
      outcome: refusal_denial
      question: Is the refusal grounds for denying the application on the day it is decided?
      when: refusal in [police_test, furnish, release] and decision_date <= refusal_date + 1 year
      is: yes
      otherwise: no
      checked: 897e29761db2
    59b:
      from: [50, 52]
      outcome: refusal_suspension
      question: Is the refusal grounds for suspending or revoking a remote pilot certificate with a small UAS rating?
      when: refusal in [police_test, furnish, release]
      is: yes
      otherwise: no
      checked: 8a5efad5e82c
    61:
      from: [53, 54, 55, 56, 57, 58, 59, 60]
      outcome: eligible
      question: Leaving aside drug and alcohol matters, can the person be eligible for a remote pilot certificate with a small
        UAS rating, if need be with operating limitations?
      when: age >= 16 years and (english or medical_reason) and not knows_condition and (knowledge_step is initial_test or
        (knowledge_step is pilot_training and pilot_certificate in [private, commercial] and flight_review))
      is: yes
      otherwise: no
      unused: [61]
      checked: 2288e6dcc7be
    61b:
      from: [56, 53, 55]
      outcome: language_limitations
      question: Does the provision apply that lets the FAA place operating limitations on the certificate of an applicant
        who cannot meet an English language requirement?
      when: not english and medical_reason
      is: yes
      otherwise: no
      checked: 9794909c98ae
    63:
      from: [61]
      must: accepted_form
      checked: 5103d3025cb2
    63a:
      from: [62, 63, 64, 65]
      must: evidence is test_report or (evidence is other_proof and not paper) or (evidence is course_certificate and pilot_certificate
        in [private, commercial] and flight_review)
      unused: [61]
      checked: 33d4c402f188
    63b1:
      from: [67, 62, 63, 65, 66]
      when: application_basis is training_course
      must: recipient in [office, examiner, representative, instructor, authorized]
      unused: [61]
      checked: 24d868424345
    63b2:
      from: [68, 62, 63, 65, 66]
      when: application_basis is training_course
      must: identity_verified
      question: Does § 107.63(b) require whoever accepts this application to verify the applicant's identity?
      unused: [61]
      checked: 2b491e98f760
    63b3:
      from: [69, 62, 63, 65, 66]
      when: application_basis is training_course
      must: shows_review
      question: Does § 107.63(b) require this applicant to show that the flight review requirements are met?
      unused: [61]
      checked: 2da24e169fe3
    64a_term:
      from: [70]
      must: temporary_days <= 120 days
      checked: d74ab99fa5cf
    64a_permanent:
      from: [70]
      outcome: permanent_issued
      question: Will a permanent certificate be issued to the holder at the end of the temporary certificate's term?
      when: found_qualified
      is: yes
      otherwise: no
      unused: [120]
      checked: e374fd396b28
    64b:
      from: [71, 72, 73, 74]
      outcome: temporary_expired
      question: Has the temporary remote pilot certificate expired?
      when: today >= shown_expiry or received in [permanent, denial, revocation]
      is: yes
      otherwise: no
      checked: 7180aba11ebf
    65:
      from: [75, 76, 77, 78, 79, 80]
      must not: acts_as_pic
      unless: months_since <= 24 months and (latest_step in [initial, recurrent, old_recurrent_test] or (latest_step is part61_training
        and pilot_certificate in [private, commercial] and flight_review))
      question: As far as knowledge recency goes, may the person exercise the privileges of a remote pilot in command on the
        planned flight?
      unused: [61, 6, 2021]
      checked: 0f540ab534f0
    67a:
      from: [81]
      outcome: test_designator
      question: Who designates the persons who give the remote pilot knowledge tests and the manner in which they are given?
      is: the Administrator
      options: [the applicant's flight instructor, the National Transportation Safety Board, the State aviation agency]
      checked: 002458faa37a
    67b:
      from: [82, 83, 84, 85, 86, 87]
      must: id_photo and id_signature and id_birth in [old_enough, in_time] and (id_address is street or (id_address is po_box
        and residential))
      checked: b0f43bc79fb3
    67c:
      from: [88]
      outcome: passing_grade_setter
      question: Who specifies the minimum passing grade for the remote pilot knowledge test?
      is: the Administrator
      options: [the testing center, the designated pilot examiner, the pilot school]
      checked: 55648d38731b
    69a:
      from: [89, 90, 91, 92, 93, 94, 97]
      must not: conduct in [copies, removes, gives_part, receives_copy, gives_help, gets_help, takes_for, represented, causes]
      checked: f4a426599211
    69b1:
      from: [98, 99, 89, 90]
      outcome: barred_from_applying
      question: On the date of the new application, does the rule on cheating bar the applicant from applying for a certificate,
        rating or authorization under this chapter?
      when: found_cheating and new_request_date <= cheating_date + 1 year
      is: yes
      otherwise: no
      checked: 1af647122dc1
    69b2:
      from: [98, 100, 89, 90]
      outcome: barred_from_tests
      question: On the date of the new application, does the rule on cheating bar the applicant from applying for and taking
        a test under this chapter?
      when: found_cheating and new_request_date <= cheating_date + 1 year
      is: yes
      otherwise: no
      checked: 05503a9c7c65
    69c:
      from: [101, 89, 90]
      outcome: cheating_suspension
      question: As things stand, may a certificate or rating that the applicant holds be suspended or revoked for misconduct
        on a knowledge test?
      when: found_cheating
      is: yes
      otherwise: no
      checked: 6b6ea1655d38
    71:
      from: [102]
      when: days_since_failure <= 14 days
      must not: reapplies
      question: May the applicant reapply for the knowledge test today?
      checked: 9db1b0e9b19c
    73:
      from: [103, 104, 105, 106, 107, 108, 109, 110, 111, 112, 113, 114, 115, 116]
      outcome: test_topic
      question: Is this topic among the areas of knowledge listed for the initial aeronautical knowledge test and recurrent
        training?
      when: topic in [regulations, airspace, weather_sources, weather_effects, loading, emergency, crew, radio, performance,
        drugs, judgment, airport, maintenance, night]
      is: yes
      otherwise: no
      checked: 523e5a33f632
    74:
      from: [117, 118, 119, 120, 121, 122, 123, 124, 125]
      outcome: pilot_training_topic
      question: Is this topic among the areas of knowledge listed for the training of part 61 pilots (other than student pilots)
        who meet the flight review requirements?
      when: topic in [regulations, weather_effects, loading, emergency, crew, performance, maintenance, night]
      is: yes
      otherwise: no
      unused: [61]
      checked: b5739fa7eb67
    69a6:
      from: [95, 89, 96]
      must not: uses_aid
      unless: aid_authorized
      question: May the applicant use a calculator while the knowledge test is being given?
      checked: 7e69b6979fc5
- model: large-language-model
  provisions:
  - {id: § 107.39, key: de3e34b00cd73598, first: 1, ends: 0-55 55-62 65-143 146-287 290-390, context: yes}
  - {id: § 107.49, key: 35595da0355b1518, first: 6, ends: 0-42 45-161 161-187 190-213 216-254 257-304 307-326 329-531 534-632
      635-780 783-936 939-1107, context: yes}
  - {id: § 107.61, key: 5d4ef9eab61306bf, first: 18, ends: 0-135 138-160 163-220 220-416 419-556 559-669 672-758 761-972,
    context: yes}
  - {id: § 107.63, key: d4dda6f894d6403d, first: 26, ends: 0-139 142-174 177-249 249-362 365-624 627-693 696-911 914-1032
      1035-1210, context: yes}
  - {id: § 107.77, key: 153b4e913e53f408, first: 35, ends: 3-16 16-114 117-161 164-239 242-325 328-344 344-528 528-610 613-829
      832-1010}
  - {id: § 107.79, key: 3de528c8ee135d55, first: 45, ends: 3-89 92-359 359-424}
  - {id: § 107.100, key: 910d89f23a920316, first: 48, ends: 0-205}
  - {id: § 107.105, key: c8ffad03b3d2be1a, first: 49, ends: 0-179 179-221 221-263 263-296}
  - {id: § 107.110, key: dff99389678270e6, first: 53, ends: 0-29 32-87 90-243 246-335 338-444 444-523}
  - {id: § 107.115, key: 007317e584973ec2, first: 59, ends: 0-29 32-87 90-144 147-254 257-335 338-444 444-523}
  - {id: § 107.120, key: c9e8c508d0641b33, first: 66, ends: 3-112 115-270 273-365 368-399 402-649 652-741 741-835 838-930
      930-1061 1061-1137 1137-1176 1179-1325 1329-1512 1517-1625 1628-1674 1674-1793 1796-1896 1900-1993}
  - {id: § 107.125, key: 582d659fe56fd550, first: 84, ends: 0-51 54-88 91-145 148-255 258-330 333-410 413-513 516-693 696-767
      767-790 793-857 861-984}
  - {id: § 107.145, key: 4d8b80a8f2ea281f, first: 96, ends: 0-82 82-117 120-185 185-216 216-247 247-280 283-382 385-579 582-631
      634-686 689-750 753-877 877-968, context: yes}
  - {id: § 107.155, key: e8e01925a47eac3c, first: 109, ends: 3-29 29-203 206-226 226-358 361-372 372-621 621-696 699-721 721-885
      888-902 902-1056 1059-1070 1073-1134 1134-1293 1296-1363 1366-1413 1413-1497, context: yes}
  - {id: § 107.165, key: 790aa13ec80e8e88, first: 126, ends: 3-228 231-395 398-427 430-687 691-910 913-1260, context: yes}
  variables:
    encloses_certificate:
      from: [37]
      says: the name change application is accompanied by the applicant's remote pilot certificate with small UAS rating
      denies: the name change application is sent without the applicant's remote pilot certificate
    name_document:
      from: [38]
      choices: {marriage: a copy of the marriage license showing the new name, court: a copy of the court order changing the
          name, other_proof: a copy of a naturalization certificate verifying the name change, no_proof: no document that
          verifies the name change}
      says: the name change application comes with {}
    days_since_change:
      from: [41]
      unit: days
      type: integer
      min: 2
      max: 75
      name: the time since the change of permanent mailing address
      says: the certificate holder's permanent mailing address changed {} ago
    told_faa:
      from: [42]
      says: the holder has contacted the FAA about the change of address
      denies: the holder has not contacted the FAA about the change of address
    method:
      from: [43, 44]
      only if: told_faa
      choices: {letter: 'a letter to the FAA Airman Certification Branch, P.O. Box 25082, Oklahoma City, OK 73125', portal: the
          FAA Web site portal at www.faa.gov, phone: a telephone call to a local FAA office, email: an email to an FAA inspector}
      says: the holder reported the change of address through {}
    po_box:
      from: [43, 44]
      says: the new permanent mailing address includes a post office box number
      denies: the new permanent mailing address is a street address with no post office box number
    address_given:
      from: [43, 44]
      only if: told_faa
      choices: {mailing: only the new permanent mailing address, both: both the new permanent mailing address and the current
          residential address, neither: no address at all}
      says: the holder's message to the FAA provided {}
    has_statement:
      from: [46, 47]
      says: the surrender request states that the holder voluntarily surrenders the certificate for cancellation, for the
        holder's own reasons, knowing that it will not be reissued unless the holder again completes the requirements of §§
        107.61 and 107.63
      denies: the surrender request asks for cancellation but says nothing about the holder's reasons or about reissuance
    statement_signed:
      from: [46]
      only if: has_statement
      says: the holder has signed the statement in the surrender request
      denies: the statement in the surrender request is unsigned
    category:
      from: [49, 50, 51, 52, 53, 59, 84]
      choices: {cat1: Category 1, cat2: Category 2, cat3: Category 3, cat4: Category 4}
      says: the remote pilot in command is conducting the operation under {}
    person_below:
      from: [3, 4, 49, 93, 94, 95]
      choices: {participant: directly participating in the operation of the aircraft, covered: a bystander under a covered
          structure that gives reasonable protection from a falling aircraft, parked: a bystander inside a stationary vehicle
          that gives reasonable protection from a falling aircraft, exposed: a bystander standing in the open with no cover}
      says: the only person whom the aircraft flies over is {}
    max_weight:
      from: [55]
      unit: pounds
      min: 0.2
      max: 0.95
      step: 0.01
      name: the aircraft's greatest weight, including everything on board or attached
      says: at its heaviest from takeoff to the end of the operation, the aircraft with everything on board or attached weighs
        {}
    lacerating_parts:
      from: [56, 68]
      says: the aircraft has exposed rotating parts that would lacerate human skin on impact
      denies: the aircraft has no exposed rotating parts that would lacerate human skin on impact
    remote_id:
      from: [58, 65]
      choices: {standard: the requirements of § 89.110 but not those of § 89.115(a), module: the requirements of § 89.115(a)
          but not those of § 89.110, no_id: the requirements of neither § 89.110 nor § 89.115(a)}
      says: the operation meets {}
    listed_cat2:
      from: [62]
      says: the aircraft is listed on an FAA-accepted declaration of compliance as eligible for Category 2 operations
      denies: no FAA-accepted declaration of compliance lists the aircraft for Category 2 operations
    label_cat2:
      from: [63, 71]
      says: the aircraft displays a label indicating eligibility for Category 2 operations
      denies: the aircraft has no Category 2 label
    label_english:
      from: [72]
      only if: label_cat2
      says: the Category 2 label is in English
      denies: the Category 2 label is in French only
    label_legible:
      from: [72]
      only if: label_cat2
      says: the Category 2 label is legible
      denies: the Category 2 label is too blurred to read
    label_prominent:
      from: [72]
      only if: label_cat2
      says: the Category 2 label is in a prominent place on the aircraft
      denies: the Category 2 label is hidden from view
    label_permanent:
      from: [72]
      only if: label_cat2
      says: the Category 2 label is permanently affixed to the aircraft
      denies: the Category 2 label is a removable clip-on tag
    impact_energy:
      from: [67]
      unit: foot-pounds
      min: 3
      max: 22
      name: the kinetic energy transfer from a rigid object that matches the worst injury the aircraft can cause
      says: the worst injury the aircraft can cause is as severe as that caused by a transfer of {} of kinetic energy upon
        impact from a rigid object
    safety_defect:
      from: [69]
      says: the aircraft has a safety defect
      denies: the aircraft has no safety defects
    has_instructions:
      from: [73]
      says: the applicant for the Category 2 declaration of compliance has remote pilot operating instructions that apply
        to the aircraft system
      denies: the applicant for the Category 2 declaration of compliance has no remote pilot operating instructions for the
        aircraft system
    aircraft_event:
      from: [74, 75]
      choices: {sold: sells the aircraft, transferred: transfers the aircraft to a new owner, lent: lets someone else use
          the aircraft, kept: keeps the aircraft and is its only user}
      says: the applicant for the Category 2 declaration of compliance {}
    makes_available:
      from: [74]
      says: the applicant makes remote pilot operating instructions available
      denies: the applicant makes no remote pilot operating instructions available
    covers_components:
      from: [77]
      says: the system description in the operating instructions includes the required system components
      denies: the operating instructions leave out the required system components
    covers_limitations:
      from: [77]
      says: the system description in the operating instructions includes the system's limitations
      denies: the operating instructions leave out limitations that the system has
    covers_categories:
      from: [77]
      says: the system description in the operating instructions includes the declared categories of operation
      denies: the operating instructions leave out the declared categories of operation
    covers_modifications:
      from: [78]
      says: the operating instructions address the modifications that will not change the system's ability to meet the requirements
        of its categories
      denies: the operating instructions say nothing about modifications
    variable_mode:
      from: [79]
      says: the aircraft system's mode or configuration is variable
      denies: the aircraft system has a single fixed mode and configuration
    covers_mode:
      from: [79]
      says: the operating instructions explain how to verify and change the mode or configuration
      denies: the operating instructions do not explain how to verify and change the mode or configuration
    support_process:
      from: [80, 81]
      says: the applicant for the Category 2 declaration of compliance maintains product support and notification procedures
      denies: the applicant for the Category 2 declaration of compliance maintains no product support and notification procedures
    notice_audience:
      from: [81]
      only if: support_process
      choices: {public_and_faa: both the public and the FAA, faa_only: the FAA only, public_only: the public only}
      says: the applicant's procedures provide for notifying {}
    notifies_noncompliance:
      from: [82]
      only if: support_process
      says: the procedures cover any defect or condition that causes the aircraft to no longer meet the subpart's requirements
      denies: the procedures leave out some conditions that cause the aircraft to no longer meet the subpart's requirements
    notifies_casualty:
      from: [83]
      only if: support_process
      says: the procedures cover any identified safety defect that causes the aircraft to exceed a low probability of casualty
      denies: the procedures leave out identified safety defects that cause the aircraft to exceed a low probability of casualty
    built_cat3:
      from: [86]
      says: the aircraft has been shown to satisfy the Category 3 criteria of § 107.130(a)
      denies: the aircraft has been shown to fail the Category 3 criteria of § 107.130(a)
    listed_cat3:
      from: [87]
      says: the aircraft is listed on an FAA-accepted declaration of compliance as eligible for Category 3 operations
      denies: no FAA-accepted declaration of compliance lists the aircraft for Category 3 operations
    label_cat3:
      from: [88]
      says: the aircraft carries the Category 3 label described in § 107.130(b)(1)
      denies: the aircraft has no Category 3 label
    over_assembly:
      from: [89]
      says: the remote pilot flies the aircraft over an open-air assembly of people
      denies: the remote pilot does not fly the aircraft over any open-air assembly of people
    restricted_site:
      from: [91]
      says: the operation is within or over a closed- or restricted-access site
      denies: the operation is over an area freely open to the public
    all_on_notice:
      from: [91]
      only if: restricted_site
      says: everyone within the site is on notice that a small unmanned aircraft may fly over them
      denies: some people within the site are not on notice that a small unmanned aircraft may fly over them
    sustained_person:
      from: [92]
      says: the aircraft maintains sustained flight over the person below it
      denies: the aircraft passes only briefly over the person below it, with no sustained flight over anyone
  assume: [has_instructions or not makes_available]
  rules:
    name_change:
      from: [36, 37, 38]
      must: encloses_certificate and name_document in [marriage, court, other_proof]
      checked: 806cc18818da
    documents_returned:
      from: [39, 36, 37, 38]
      outcome: documents_after_inspection
      question: What happens, after inspection, to the documents that accompany an application to change the name on a remote
        pilot certificate?
      is: they are returned to the applicant
      options: [they are kept on file by the FAA, they are destroyed by the FAA, they are forwarded to a court]
      checked: f99334462ad4
    address_change:
      from: [41, 42, 43, 44]
      outcome: barred_by_address_change
      question: Does the change of address currently bar the holder from exercising the privileges of the remote pilot certificate?
      when: days_since_change > 30 days
      unless: told_faa and method in [letter, portal] and (address_given is both or (address_given is mailing and not po_box))
      is: yes
      otherwise: no
      unused: [25082, 73125]
      checked: cd78159fc0f8
    surrender:
      from: [45]
      outcome: voluntary_surrender
      question: What may the holder of a remote pilot certificate who no longer wants it do?
      is: surrender it voluntarily for cancellation
      options: ['nothing, as only FAA revocation can end it', 'nothing, as only a court order can end it']
      checked: bb5580c94503
    surrender_statement:
      from: [46, 45, 47]
      must: has_statement and statement_signed
      checked: d7f3f07b7187
    reissue:
      from: [46, 47]
      outcome: reissue_condition
      question: On what condition can a remote pilot certificate that was voluntarily surrendered for cancellation be reissued?
      is: the person again completes the requirements of §§ 107.61 and 107.63
      options: [the person merely withdraws the surrender in writing, the person merely pays a reinstatement fee, the person
          merely waits out a cooling-off period]
      checked: 44b1c81d7114
    category_needed:
      from: [49, 50, 51, 52, 1, 2, 3, 4, 5]
      outcome: category_required
      question: Must the flight meet the requirements of one of the operational categories in order to pass over this person?
      when: person_below is exposed
      is: yes
      otherwise: no
      checked: f49cf51b36fe
    category_sections:
      from: [49, 50, 51, 52]
      outcome: governing_sections
      question: Which provisions govern this category of operation over human beings?
      by: [category]
      table: {cat1: § 107.110, cat2: §§ 107.115 and 107.120, cat3: §§ 107.125 and 107.130, cat4: § 107.140}
      checked: 0120d019fd8d
    cat1_aircraft:
      from: [54, 53, 55, 56]
      outcome: usable_cat1
      question: May the remote pilot in command use this aircraft for Category 1 operations?
      when: max_weight <= 0.55 pounds and not lacerating_parts
      is: yes
      otherwise: no
      checked: 73cd508c2796
    cat1_assembly:
      from: [57, 53, 58]
      outcome: may_sustain_over_assembly_cat1
      question: If this is a Category 1 operation that meets all other requirements, may the remote pilot in command keep
        the aircraft in sustained flight over an open-air assembly of people?
      when: remote_id in [standard, module]
      is: yes
      otherwise: no
      checked: 6d88c4df7ae7
    cat2_aircraft:
      from: [60, 59, 61, 62, 63, 66, 67, 68, 69, 71, 72]
      outcome: usable_cat2
      question: May the remote pilot in command use this aircraft for Category 2 operations?
      when: impact_energy < 11 foot-pounds and not lacerating_parts and not safety_defect and listed_cat2 and label_cat2 and
        label_english and label_legible and label_prominent and label_permanent
      is: yes
      otherwise: no
      checked: 64bfff6e0621
    cat2_assembly:
      from: [64, 59, 65]
      outcome: may_sustain_over_assembly_cat2
      question: If this is a Category 2 operation that meets all other requirements, may the remote pilot in command keep
        the aircraft in sustained flight over an open-air assembly of people?
      when: remote_id in [standard, module]
      is: yes
      otherwise: no
      checked: 890cb692a38c
    cat2_design:
      from: [66, 67, 68, 69]
      outcome: eligible_cat2
      question: Does the aircraft, as designed, produced or modified, meet the eligibility criteria for use in Category 2
        operations?
      when: impact_energy < 11 foot-pounds and not lacerating_parts and not safety_defect
      is: yes
      otherwise: no
      checked: 3ed7c846a03e
    cat2_label:
      from: [71, 70, 72]
      must: label_cat2 and label_english and label_legible and label_prominent and label_permanent
      checked: 97ee4b70b62c
    cat2_instructions:
      from: [73, 70]
      must: has_instructions
      checked: e514b5c2a895
    cat2_instructions_available:
      from: [74, 70, 73, 75]
      when: aircraft_event in [sold, transferred, lent]
      must: makes_available
      question: Must the applicant make the remote pilot operating instructions available?
      checked: cd827f11cf6c
    cat2_instructions_content:
      from: [76, 70, 73, 77, 78, 79]
      outcome: instructions_sufficient
      question: Do the remote pilot operating instructions address the minimum content required for a Category 2 aircraft?
      when: covers_components and covers_limitations and covers_categories and covers_modifications and (not variable_mode
        or covers_mode)
      is: yes
      otherwise: no
      checked: 5af156d8b185
    cat2_support:
      from: [81, 70, 80, 82, 83]
      must: support_process and notice_audience is public_and_faa and notifies_noncompliance and notifies_casualty
      checked: d2e221220066
    cat3_aircraft:
      from: [85, 84, 86, 87, 88]
      outcome: usable_cat3
      question: May the remote pilot in command use this aircraft for Category 3 operations?
      when: built_cat3 and listed_cat3 and label_cat3
      is: yes
      otherwise: no
      checked: 69b4b584c4dc
    cat3_assembly:
      from: [89, 84]
      when: category is cat3
      must not: over_assembly
      checked: 8c7660b95231
    cat3_above_people:
      from: [90, 84, 91, 92, 93, 94, 95]
      outcome: cat3_overflight_condition
      question: Does the flight meet one of the conditions for operating above a human being in a Category 3 operation?
      when: (restricted_site and all_on_notice) or not sustained_person or person_below in [participant, covered, parked]
      is: yes
      otherwise: no
      checked: dea23d7f2173
  other:
  - from: [35, 40]
    kind: background
    why: paragraph headings
  - from: [48]
    kind: background
    why: states what the subpart covers
- model: large-language-model
  provisions:
  - {id: § 107.2, key: 93894877bfd9e7cc, first: 1, ends: 0-95 95-182, context: yes}
  - {id: § 107.49, key: 35595da0355b1518, first: 3, ends: 0-42 45-161 161-187 190-213 216-254 257-304 307-326 329-531 534-632
      635-780 783-936 939-1107, context: yes}
  - {id: § 107.105, key: c8ffad03b3d2be1a, first: 15, ends: 0-179 179-221 221-263 263-296, context: yes}
  - {id: § 107.110, key: dff99389678270e6, first: 19, ends: 0-29 32-87 90-243 246-335 338-444 444-523, context: yes}
  - {id: § 107.115, key: 007317e584973ec2, first: 25, ends: 0-29 32-87 90-144 147-254 257-335 338-444 444-523, context: yes}
  - {id: § 107.125, key: 582d659fe56fd550, first: 32, ends: 0-51 54-88 91-145 148-255 258-330 333-410 413-513 516-693 696-767
      767-790 793-857 861-984, context: yes}
  - {id: § 107.130, key: 75664bf4c2d5ed65, first: 44, ends: 3-112 115-273 276-368 371-402 405-657 660-749 749-843 846-938
      938-1069 1069-1145 1145-1184 1187-1333 1337-1520 1525-1633 1636-1682 1682-1801 1804-1904 1908-2001}
  - {id: § 107.135, key: aca1ec136d619b59, first: 62, ends: 0-284 284-438}
  - {id: § 107.140, key: c1f27fc95e3cfdff, first: 64, ends: 3-36 36-65 68-90 93-197 201-341 344-450 450-529 532-578 578-660
      663-724 727-851 851-915 918-1035 1038-1074 1074-1234 1237-1325 1328-1561 1565-1627 1632-1949 1953-2081 2084-2253 2256-2416
      2416-2538 2541-2570 2573-2654 2658-2694 2699-2822 2822-2931 2934-3009 3012-3192 3196-3394 3397-3583 3586-3626 3626-3739}
  - {id: § 107.145, key: 4d8b80a8f2ea281f, first: 98, ends: 0-82 82-117 120-185 185-216 216-247 247-280 283-382 385-579 582-631
      634-686 689-750 753-877 877-968}
  - {id: § 107.150, key: 794ed2c84677dc22, first: 111, ends: 0-189}
  - {id: § 107.155, key: e8e01925a47eac3c, first: 112, ends: 3-29 29-203 206-226 226-358 361-372 372-621 621-696 699-721 721-885
      888-902 902-1056 1059-1070 1073-1134 1134-1293 1296-1363 1366-1413 1413-1497, context: yes}
  - {id: § 107.165, key: 790aa13ec80e8e88, first: 129, ends: 3-228 231-395 398-427 430-687 691-910 913-1260, context: yes}
  - {id: § 107.205, key: 34071653503b2728, first: 135, ends: 0-104 107-159 159-271 274-379 382-431 431-543 546-575 578-640
      643-682 685-719 722-763 766-825 828-872, context: yes}
  variables:
    injury_energy:
      from: [45]
      unit: foot-pounds
      min: 5
      max: 45
      name: the kinetic energy from a rigid object that matches the worst injury the aircraft can cause
      says: the worst injury the aircraft can cause a person is as severe as one caused by a transfer of {} of kinetic energy
        from a rigid object
    exposed_parts:
      from: [22, 46]
      says: the aircraft has exposed rotating parts that would lacerate human skin on impact
      denies: the aircraft has no exposed rotating parts that would lacerate human skin on impact
    safety_defect:
      from: [47]
      says: the aircraft contains a safety defect
      denies: the aircraft contains no safety defects
    cat3_label:
      from: [36, 49]
      says: the aircraft displays a label from the applicant indicating eligibility for Category 3 operations
      denies: the aircraft displays no Category 3 label
    label_english:
      from: [50]
      only if: cat3_label
      says: the Category 3 label is in English
      denies: the Category 3 label is in German only
    label_legible:
      from: [50]
      only if: cat3_label
      says: the Category 3 label is legible
      denies: the Category 3 label is illegible
    label_prominent:
      from: [50]
      only if: cat3_label
      says: the Category 3 label is in a prominent place
      denies: the Category 3 label is hidden from view
    label_permanent:
      from: [50]
      only if: cat3_label
      says: the Category 3 label is permanently affixed to the aircraft
      denies: the Category 3 label is only temporarily attached to the aircraft
    has_instructions:
      from: [51]
      says: the applicant for a Category 3 declaration of compliance has remote pilot operating instructions for the aircraft
        system
      denies: the applicant for a Category 3 declaration of compliance has no remote pilot operating instructions for the
        aircraft system
    handover:
      from: [52, 53]
      choices: {sold: sells the aircraft to a customer, transferred: transfers the aircraft to another company, lent: lets
          someone else use the aircraft, kept: keeps the aircraft and is its only user}
      says: the applicant who submitted the Category 3 declaration of compliance {}
    instructions_available:
      from: [52]
      says: the applicant makes the remote pilot operating instructions available
      denies: the applicant does not make the remote pilot operating instructions available
    covers_components:
      from: [55]
      only if: has_instructions
      says: the system description in the operating instructions includes the required system components
      denies: the system description in the operating instructions leaves out the required system components
    covers_limitations:
      from: [55]
      only if: has_instructions
      says: the system description in the operating instructions includes all system limitations
      denies: the system description in the operating instructions leaves out the system's limitations
    covers_categories:
      from: [55]
      only if: has_instructions
      says: the system description in the operating instructions gives the declared categories of operation
      denies: the system description in the operating instructions leaves out the declared categories of operation
    covers_modifications:
      from: [56]
      only if: has_instructions
      says: the operating instructions address which modifications will not change the system's ability to meet the requirements
        of its categories
      denies: the operating instructions say nothing about modifications
    variable_mode:
      from: [57, 111]
      says: the aircraft system has variable modes or configurations
      denies: the aircraft system has a single fixed mode and configuration
    covers_modes:
      from: [57]
      only if: has_instructions
      says: the operating instructions explain how to verify and change the mode or configuration
      denies: the operating instructions do not explain how to verify and change the mode or configuration
    support_process:
      from: [58, 59]
      says: the applicant for a Category 3 declaration of compliance maintains a product support and notification process
      denies: the applicant for a Category 3 declaration of compliance maintains no product support and notification process
    notified:
      from: [59]
      only if: support_process
      choices: {both: both the public and the FAA, public_only: the public but not the FAA, faa_only: the FAA but not the
          public}
      says: the applicant's procedures provide for notifying {}
    notifies_conditions:
      from: [60]
      only if: support_process
      says: the notification procedures cover any defect or condition that causes the aircraft to no longer meet the subpart's
        requirements
      denies: the notification procedures leave out defects and conditions that cause the aircraft to no longer meet the subpart's
        requirements
    notifies_fatality:
      from: [61]
      only if: support_process
      says: the notification procedures cover any identified safety defect that causes the aircraft to exceed a low probability
        of fatality
      denies: the notification procedures leave out safety defects that cause the aircraft to exceed a low probability of
        fatality
    label_state:
      from: [62]
      choices: {intact: in place and undamaged, damaged: damaged, destroyed: destroyed, missing: missing}
      says: the Category 2 or Category 3 label originally affixed to the aircraft is {}
    over_people:
      from: [62]
      says: the remote pilot in command is starting an operation over human beings
      denies: the remote pilot in command is starting an operation that will not pass over any human being
    relabels:
      from: [62, 63]
      says: the remote pilot in command puts a new label on the aircraft before the operation
      denies: the remote pilot in command puts no new label on the aircraft before the operation
    new_english:
      from: [62]
      only if: relabels
      says: the new label is in English
      denies: the new label is in Spanish only
    new_legible:
      from: [62]
      only if: relabels
      says: the new label is legible
      denies: the new label is illegible
    new_prominent:
      from: [62]
      only if: relabels
      says: the new label is in a prominent place
      denies: the new label is hidden from view
    new_stays:
      from: [62]
      only if: relabels
      says: the new label will stay on the aircraft for the whole operation
      denies: the new label will come off during the operation
    new_correct:
      from: [63]
      only if: relabels
      says: the new label names exactly the categories of operation over human beings that the aircraft is qualified for
      denies: the new label names a category of operation that the aircraft is not qualified for
    category_four:
      from: [65, 69]
      says: the remote pilot in command is conducting a Category 4 operation
      denies: the remote pilot in command is not conducting a Category 4 operation
    within_limits:
      from: [68, 74, 109]
      says: the aircraft is flown within all operating limitations in its approved Flight Manual and all those specified by
        the Administrator
      denies: the aircraft is flown outside an operating limitation that the Administrator specified for it
    sustained_assembly:
      from: [23, 30, 69]
      says: the aircraft is kept in sustained flight over an open-air assembly of people
      denies: the aircraft is never in sustained flight over an open-air assembly of people
    remote_id:
      from: [24, 31, 70]
      choices: {standard: the requirements of § 89.110, module: the requirements of § 89.115(a), neither: the requirements
          of neither § 89.110 nor § 89.115(a)}
      says: the operation is set up to meet {}
    certificate:
      from: [73, 108]
      says: the aircraft has an airworthiness certificate issued under part 21
      denies: the aircraft has no airworthiness certificate
    bans_people:
      from: [75]
      says: the aircraft's operating limitations prohibit all operations over human beings
      denies: the aircraft's operating limitations contain no general ban on operations over human beings
    bans_vehicles:
      from: [110]
      says: the aircraft's operating limitations prohibit operations over people inside moving vehicles
      denies: the aircraft's operating limitations do not prohibit operations over people inside moving vehicles
    agreement:
      from: [78]
      says: the owner has entered into an agreement with an operator for the operator to meet the Category 4 maintenance requirements
      denies: the owner has no agreement with any operator about the Category 4 maintenance requirements
    methods:
      from: [80, 82]
      choices: {manual: 'the methods, techniques and practices in the manufacturer''s current maintenance manual, which is
          acceptable to the Administrator', ica: 'the methods, techniques and practices in the manufacturer''s current Instructions
          for Continued Airworthiness, which are acceptable to the Administrator', accepted: 'methods, techniques and practices
          that are not the manufacturer''s but are acceptable to the Administrator', improvised: improvised methods that are
          neither prescribed by the manufacturer nor acceptable to the Administrator}
      says: the person who maintains the aircraft uses {}
    skilled:
      from: [81]
      says: the person who maintains the aircraft has the knowledge and skill for the work
      denies: the person who maintains the aircraft lacks the knowledge and skill for the work
    equipped:
      from: [81]
      says: the person who maintains the aircraft has appropriate equipment for the work
      denies: the person who maintains the aircraft lacks appropriate equipment for the work
    inspection:
      from: [83]
      choices: {manufacturer: the manufacturer's instructions, accepted: instructions that are not the manufacturer's but
          are acceptable to the Administrator, homemade: a homemade checklist that departs from the manufacturer's instructions
          and is not acceptable to the Administrator}
      says: the aircraft is inspected according to {}
    good_parts:
      from: [84]
      says: the parts used in maintenance leave the aircraft at least equal to its original or properly altered condition
      denies: the parts used in maintenance leave the aircraft worse than its original or properly altered condition
    parts_43_91:
      from: [97]
      says: the aircraft's maintenance and records are handled fully in line with part 43 and part 91, subpart E
      denies: the aircraft's maintenance and records are not handled under part 43 and part 91, subpart E
    work_records:
      from: [85]
      says: the owner of the Category 4 aircraft maintains records of all maintenance, preventive maintenance and alterations
        performed on it
      denies: the owner of the Category 4 aircraft maintains no records of the maintenance performed on it
    records_manner:
      from: [85]
      only if: work_records
      says: the work records are documented in a manner that the Administrator accepts
      denies: the work records are documented in a manner that the Administrator does not accept
    records_description:
      from: [86]
      only if: work_records
      says: the work records describe the work performed
      denies: the work records do not describe the work performed
    records_date:
      from: [86]
      only if: work_records
      says: the work records give the date the work was completed
      denies: the work records omit the date the work was completed
    records_name:
      from: [86]
      only if: work_records
      says: the work records name the person who performed the work
      denies: the work records do not name the person who performed the work
    life_records:
      from: [88]
      says: the owner of the Category 4 aircraft maintains records of the status of its life-limited parts
      denies: the owner of the Category 4 aircraft has no records of the status of the life-limited parts installed on it
    inspection_records:
      from: [89]
      says: the owner maintains records of the aircraft's inspection status
      denies: the owner has no records of the aircraft's inspection status
    directive_record:
      from: [90]
      choices: {full: 'its status, method of compliance, number and revision date', no_method: 'its status, number and revision
          date, but not the method of compliance', no_number: 'its status, method of compliance and revision date, but not
          its number', no_revision: 'its status, method of compliance and number, but not its revision date'}
      says: for the one airworthiness directive that applies to the aircraft, the owner's record shows {}
    recurring:
      from: [91]
      says: the applicable airworthiness directive involves recurring action
      denies: the applicable airworthiness directive involves only a one-time action
    next_action:
      from: [91]
      only if: recurring
      says: the directive record gives the time and date of the next required action
      denies: the directive record omits the time and date of the next required action
    completed:
      from: [93]
      type: date
      min: 2024-06-01
      max: 2025-06-30
      name: the date the maintenance work was completed
      says: a maintenance job on the Category 4 aircraft was completed on {}
    review_date:
      from: [93]
      type: date
      min: 2025-01-01
      max: 2026-06-30
      sharp: no
      name: the date the owner goes through the maintenance records
      says: the owner goes through the maintenance records on {}
    superseded:
      from: [93]
      says: the maintenance job has since been repeated or superseded by other work
      denies: the maintenance job has been neither repeated nor superseded by other work
    keeps_record:
      from: [93]
      says: the owner keeps the record of the maintenance job
      denies: the owner discards the record of the maintenance job
    retains_status:
      from: [94]
      says: the owner of the Category 4 aircraft has retained the records of life-limited parts, airworthiness directive compliance
        and inspection status
      denies: the owner of the Category 4 aircraft has discarded the records of life-limited parts, airworthiness directive
        compliance and inspection status
    ownership_changes:
      from: [94]
      says: the aircraft passes to a new owner
      denies: the aircraft stays with the same owner
    transfers_status:
      from: [94]
      only if: ownership_changes
      says: the records of life-limited parts, airworthiness directive compliance and inspection status are transferred with
        the aircraft
      denies: the records of life-limited parts, airworthiness directive compliance and inspection status are not transferred
        with the aircraft
    requester:
      from: [95]
      choices: {administrator: the Administrator, ntsb: an authorized representative of the National Transportation Safety
          Board, journalist: a journalist, insurer: an insurance agent}
      says: a request to inspect the Category 4 aircraft's maintenance and status records comes from {}
    records_available:
      from: [95]
      says: the owner makes all the maintenance and status records available for inspection
      denies: the owner does not make the maintenance and status records available for inspection
    weight:
      from: [21]
      unit: pounds
      min: 0.2
      max: 0.9
      step: 0.05
      name: the aircraft's weight with everything on board or attached
      says: the aircraft, with everything on board or attached, weighs {} on takeoff and throughout the operation
    closed_site:
      from: [39, 105]
      says: the aircraft stays within or over a closed- or restricted-access site throughout the operation
      denies: the aircraft flies over an area with unrestricted public access
    occupants_notice:
      from: [105]
      only if: closed_site
      says: everyone inside a moving vehicle on the site is on notice that a small unmanned aircraft may fly over them
      denies: some people inside moving vehicles on the site have had no notice that a small unmanned aircraft may fly over
        them
    others_notice:
      from: [39]
      only if: closed_site
      says: everyone on the site who is not in a moving vehicle is on notice that a small unmanned aircraft may fly over them
      denies: some people on foot on the site have had no notice that a small unmanned aircraft may fly over them
    sustained_vehicles:
      from: [40, 106]
      says: the aircraft maintains sustained flight over moving vehicles carrying people who take no part in the operation
      denies: the aircraft crosses over moving vehicles only briefly, with no sustained flight over them
    sustained_over:
      from: [40, 42, 43]
      choices: {nobody: nobody, crew: only people directly participating in the operation, covered: only people under a covered
          structure that gives reasonable protection from a falling aircraft, parked: only people inside a stationary vehicle
          that gives reasonable protection from a falling aircraft, bystander: an unsheltered bystander who takes no part
          in the operation}
      says: leaving aside people in moving vehicles, the aircraft maintains sustained flight over {}
    over_assembly:
      from: [37]
      says: the aircraft's route passes over an open-air assembly of people
      denies: the aircraft's route passes over no open-air assembly of people
    cat2_design:
      from: [27]
      says: the aircraft is built to the Category 2 eligibility standards of § 107.120(a)
      denies: the aircraft falls short of the Category 2 eligibility standards of § 107.120(a)
    cat2_listed:
      from: [28]
      says: the aircraft is listed for Category 2 on an FAA-accepted declaration of compliance
      denies: the aircraft is not listed for Category 2 on any FAA-accepted declaration of compliance
    cat2_label:
      from: [29]
      says: the aircraft bears the Category 2 label described in § 107.120(b)(1)
      denies: the aircraft bears no Category 2 label
    cat3_listed:
      from: [35]
      says: the aircraft is listed for Category 3 on an FAA-accepted declaration of compliance
      denies: the aircraft is not listed for Category 3 on any FAA-accepted declaration of compliance
    inadvertent_switch:
      from: [111]
      only if: variable_mode
      says: the remote pilot in command can switch between modes or configurations by accident
      denies: the remote pilot in command can switch between modes or configurations only deliberately
  assume: [review_date >= completed, not bans_people or bans_vehicles, not sustained_assembly or over_assembly]
  rules:
    cat3_eligibility:
      from: [44, 45, 46, 47]
      outcome: cat3_eligible
      question: Does the aircraft, as designed and built, meet the eligibility conditions for use in Category 3 operations?
      when: injury_energy < 25 foot-pounds and not exposed_parts and not safety_defect
      is: yes
      otherwise: no
      checked: 7ee7da2f29ca
    cat3_labeling:
      from: [49, 48, 50]
      must: cat3_label and label_english and label_legible and label_prominent and label_permanent
      checked: 55962d5b917e
    cat3_instructions:
      from: [51, 48]
      must: has_instructions
      checked: aba8fcae0eb0
    cat3_instructions_available:
      from: [52, 48, 51, 53]
      when: handover in [sold, transferred, lent]
      must: instructions_available
      question: Must the applicant make the remote pilot operating instructions available?
      checked: 87b298c86b9f
    cat3_instructions_content:
      from: [54, 48, 51, 55, 56, 57]
      must: has_instructions and covers_components and covers_limitations and covers_categories and covers_modifications and
        (not variable_mode or covers_modes)
      checked: 9a4ab3fc4a92
    cat3_support:
      from: [58, 48, 59, 60, 61]
      must: support_process and notified is both and notifies_conditions and notifies_fatality
      checked: cc53aee43a41
    relabel:
      from: [62, 63]
      when: over_people and label_state in [damaged, destroyed, missing]
      must: relabels and new_english and new_legible and new_prominent and new_stays and new_correct
      checked: a2cde361f3ae
    cat4_pilot:
      from: [67, 65, 66, 68, 72, 73, 74, 75, 76, 79, 80, 81, 82, 83, 84, 97]
      when: category_four
      must: cat4_eligible and within_limits
      checked: 5e939a12453b
    cat4_assemblies:
      from: [69, 65, 70]
      unless: remote_id in [standard, module]
      must not: sustained_assembly
      question: In an otherwise lawful Category 4 operation, may the remote pilot in command operate the aircraft in sustained
        flight over an open-air assembly of people?
      checked: 2ac047227540
    cat4_eligibility:
      from: [72, 71, 73, 74, 75, 76, 79, 80, 81, 82, 83, 84, 97]
      outcome: cat4_eligible
      question: Is the aircraft eligible to operate over human beings under Category 4?
      when: certificate and within_limits and not bans_people and (parts_43_91 or (methods in [manual, ica, accepted] and
        skilled and equipped and inspection in [manufacturer, accepted] and good_parts))
      is: yes
      otherwise: no
      checked: f216f79b63f3
    cat4_responsible:
      from: [78, 77]
      outcome: maintenance_responsible
      question: Who must meet the Category 4 maintenance requirements?
      tiers:
      - {when: agreement, is: the operator}
      - {is: the owner}
      checked: dd6a42ff17b2
    cat4_work:
      from: [79, 77, 78, 80, 81, 82, 83, 84, 97]
      outcome: maintenance_duty_failed_by
      question: Who, if anyone, has failed in the Category 4 duty to ensure that the aircraft's maintenance and inspections
        are performed as required?
      tiers:
      - {when: 'parts_43_91 or (methods in [manual, ica, accepted] and skilled and equipped and inspection in [manufacturer,
          accepted] and good_parts)', is: nobody}
      - {when: agreement, is: the operator}
      - {is: the owner}
      checked: 876945385a2b
    cat4_work_records:
      from: [85, 77, 78, 86, 97]
      unless: agreement or parts_43_91
      must: work_records and records_manner and records_description and records_date and records_name
      checked: 309fc61d2dfe
    cat4_status_records:
      from: [87, 77, 78, 88, 89, 90, 91, 97]
      unless: agreement or parts_43_91
      must: life_records and inspection_records and directive_record is full and (not recurring or next_action)
      checked: d5c16b489162
    cat4_retain_work:
      from: [93, 77, 78, 92, 97]
      when: review_date <= completed + 1 year
      unless: superseded or agreement or parts_43_91
      must: keeps_record
      question: Does the Category 4 retention requirement oblige the owner to go on keeping the record of the maintenance
        job?
      checked: af93b896224f
    cat4_retain_status:
      from: [94, 77, 78, 92, 97]
      unless: agreement or parts_43_91
      must: retains_status and (not ownership_changes or transfers_status)
      checked: da15884553cc
    cat4_records_inspection:
      from: [95, 77, 78, 97]
      when: requester in [administrator, ntsb]
      unless: agreement or parts_43_91
      must: records_available
      question: Must the owner make the records available for inspection in response to this request?
      checked: 81cff4106081
    vehicles_cat1:
      from: [98, 99, 100, 104, 105, 106, 19, 20, 21, 22, 23, 24]
      outcome: may_overfly_cat1
      question: May this flight over people inside moving vehicles be conducted as a Category 1 operation?
      when: weight <= 0.55 pounds and not exposed_parts and (not sustained_assembly or remote_id in [standard, module]) and
        ((closed_site and occupants_notice) or not sustained_vehicles)
      is: yes
      otherwise: no
      checked: 136ec0240a7a
    vehicles_cat2:
      from: [98, 99, 100, 101, 104, 105, 106, 25, 26, 27, 28, 29, 30, 31]
      outcome: may_overfly_cat2
      question: May this flight over people inside moving vehicles be conducted as a Category 2 operation?
      when: cat2_design and cat2_listed and cat2_label and (not sustained_assembly or remote_id in [standard, module]) and
        ((closed_site and occupants_notice) or not sustained_vehicles)
      is: yes
      otherwise: no
      checked: 8903737d8903
    vehicles_cat3:
      from: [98, 99, 100, 102, 104, 105, 106, 32, 33, 34, 35, 36, 37, 38, 39, 40, 41, 42, 43, 44, 45, 46, 47, 49, 50]
      outcome: may_overfly_cat3
      question: May this flight over people inside moving vehicles be conducted as a Category 3 operation?
      when: cat3_eligible and cat3_listed and cat3_label and label_english and label_legible and label_prominent and label_permanent
        and not over_assembly and ((closed_site and occupants_notice and others_notice) or (not sustained_vehicles and sustained_over
        in [nobody, crew, covered, parked]))
      is: yes
      otherwise: no
      checked: 05027cd9dc90
    vehicles_cat4:
      from: [98, 99, 100, 103, 107, 108, 109, 110, 65, 66, 67, 68, 69, 70, 72, 73, 74, 75, 76, 79, 80, 81, 82, 83, 84, 97]
      outcome: may_overfly_cat4
      question: May this flight over people inside moving vehicles be conducted as a Category 4 operation?
      when: cat4_eligible and not bans_vehicles and (not sustained_assembly or remote_id in [standard, module])
      is: yes
      otherwise: no
      checked: 7743f76ffefd
    variable_modes:
      from: [111]
      outcome: mode_switching_bars
      question: Does the possibility of switching modes or configurations keep this aircraft system from being eligible for
        categories of operation over human beings?
      when: variable_mode and inadvertent_switch
      is: yes
      otherwise: no
      unused: [1]
      checked: 91ab0669ac0d
  other:
  - from: [64, 96]
    kind: background
    why: paragraph headings
- model: large-language-model
  provisions:
  - {id: § 107.3, key: ca3f2924d7962e31, first: 1, ends: 0-39 39-184 184-283 283-330 330-488 488-631 631-899 899-1010 1010-1217,
    context: yes}
  - {id: § 107.5, key: 9433cb9eb60b6a67, first: 10, ends: 3-34 37-166 169-284 287-387 390-460 463-496 499-639 642-656, context: yes}
  - {id: § 107.115, key: 007317e584973ec2, first: 18, ends: 0-29 32-87 90-144 147-254 257-335 338-444 444-523, context: yes}
  - {id: § 107.120, key: c9e8c508d0641b33, first: 25, ends: 3-112 115-270 273-365 368-399 402-649 652-741 741-835 838-930
      930-1061 1061-1137 1137-1176 1179-1325 1329-1512 1517-1625 1628-1674 1674-1793 1796-1896 1900-1993, context: yes}
  - {id: § 107.125, key: 582d659fe56fd550, first: 43, ends: 0-51 54-88 91-145 148-255 258-330 333-410 413-513 516-693 696-767
      767-790 793-857 861-984, context: yes}
  - {id: § 107.130, key: 75664bf4c2d5ed65, first: 55, ends: 3-112 115-273 276-368 371-402 405-657 660-749 749-843 846-938
      938-1069 1069-1145 1145-1184 1187-1333 1337-1520 1525-1633 1636-1682 1682-1801 1804-1904 1908-2001, context: yes}
  - {id: § 107.155, key: e8e01925a47eac3c, first: 73, ends: 3-29 29-203 206-226 226-358 361-372 372-621 621-696 699-721 721-885
      888-902 902-1056 1059-1070 1073-1134 1134-1293 1296-1363 1366-1413 1413-1497}
  - {id: § 107.160, key: fa859fee813993a2, first: 90, ends: 3-23 23-292 295-311 314-341 344-368 371-435 438-542 545-623 626-705
      708-806 809-838 841-1040 1044-1109 1114-1167 1171-1352 1356-1401 1404-1418 1418-1574 1577-1604 1604-1781 1784-1795 1798-1961
      1964-2039 2042-2152 2156-2218 2223-2325 2328-2453 2456-2523 2523-2745 2749-2941 2946-3147 3150-3406 3409-3469 3469-3716
      3719-3819 3822-3965 3969-4051 4056-4114 4117-4270 4273-4320 4320-4411}
  - {id: § 107.165, key: 790aa13ec80e8e88, first: 131, ends: 3-228 231-395 398-427 430-687 691-910 913-1260}
  variables:
    method:
      from: [74]
      choices: {test: tests of the aircraft, analysis: engineering analysis of the aircraft, inspection: inspection of the
          aircraft, assurance: nothing but the manufacturer's unsupported assurance, testimonials: nothing but customer testimonials}
      says: the means of compliance for Category 2 or Category 3 operations consists of {}
    moc_manner:
      from: [76]
      says: the applicant submits its request for acceptance of a means of compliance to the FAA in the manner specified by
        the Administrator
      denies: the applicant submits its request for acceptance of a means of compliance in a manner other than that specified
        by the Administrator
    moc_description:
      from: [78]
      says: the submission contains a detailed description of the means of compliance, including the applicable test, analysis,
        or inspection procedures
      denies: the submission contains no detailed description of the means of compliance
    moc_explanation:
      from: [81]
      says: the submission explains how applying the means of compliance fulfills the requirements for the category of operations
        concerned
      denies: the submission does not explain how applying the means of compliance fulfills the requirements for the category
        of operations concerned
    describes_conditions:
      from: [79]
      says: the description of the means of compliance includes the applicable conditions
      denies: the description of the means of compliance omits the applicable conditions
    describes_environments:
      from: [79]
      says: the description of the means of compliance includes the applicable environments
      denies: the description of the means of compliance omits the applicable environments
    describes_methods:
      from: [79]
      says: the description of the means of compliance includes the applicable methods
      denies: the description of the means of compliance omits the applicable methods
    faa_finds_a:
      from: [83]
      says: the FAA determines that the applicant has demonstrated that its means of compliance consists of test, analysis,
        or inspection
      denies: the FAA determines that the applicant has not demonstrated that its means of compliance consists of test, analysis,
        or inspection
    faa_finds_b:
      from: [83]
      says: the FAA determines that the applicant has submitted all the required information on its means of compliance in
        the specified manner
      denies: the FAA determines that the applicant has not submitted the required information on its means of compliance
    moc_finding:
      from: [86]
      choices: {all_met: meets all of the requirements of the subpart, one_failed: fails one of the requirements of the subpart
          but meets the others, none_met: meets none of the requirements of the subpart}
      says: on review, the Administrator determines that the accepted means of compliance {}
    doc_manner:
      from: [91]
      says: the applicant submits the declaration of compliance to the FAA in the manner specified by the Administrator
      denies: the applicant submits the declaration of compliance in a manner other than that specified by the Administrator
    doc_name:
      from: [92]
      says: the declaration gives the applicant's name
      denies: the declaration omits the applicant's name
    doc_address:
      from: [93]
      says: the declaration gives the applicant's physical address
      denies: the declaration omits the applicant's physical address
    doc_email:
      from: [94]
      says: the declaration gives the applicant's email address
      denies: the declaration omits the applicant's email address
    doc_model:
      from: [95]
      says: the declaration gives the aircraft's make, model name, and any series
      denies: the declaration omits the aircraft's make and model name
    doc_serial:
      from: [96]
      says: the declaration gives the serial number or range of serial numbers that it covers
      denies: the declaration gives no serial number or range of serial numbers
    doc_states_type:
      from: [97]
      says: the declaration states whether it is initial or amended
      denies: the declaration does not state whether it is initial or amended
    doc_amended:
      from: [98]
      says: the applicant is amending an earlier declaration of compliance
      denies: the applicant is making an initial declaration of compliance
    doc_reason:
      from: [98]
      only if: doc_amended
      says: the declaration gives the reason for the re-submittal
      denies: the declaration gives no reason for the re-submittal
    doc_means:
      from: [99]
      says: the declaration identifies the accepted means of compliance that the applicant used
      denies: the declaration does not identify the accepted means of compliance that the applicant used
    doc_demonstrated:
      from: [101]
      says: the declaration states that the applicant has demonstrated, through the accepted means of compliance, that the
        aircraft satisfies § 107.120(a) or § 107.130(a)
      denies: the declaration lacks any statement that the applicant has demonstrated that the aircraft satisfies § 107.120(a)
        or § 107.130(a)
    doc_no_defects:
      from: [102]
      says: the declaration states that the applicant has verified that the aircraft contains no safety defects
      denies: the declaration lacks any statement that the applicant has verified that the aircraft contains no safety defects
    doc_support:
      from: [103]
      says: the declaration states that the applicant has satisfied the product support and notification requirement of §
        107.120(b)(3) or § 107.130(b)(3)
      denies: the declaration lacks any statement that the applicant has satisfied § 107.120(b)(3) or § 107.130(b)(3)
    doc_inspection:
      from: [104]
      says: the declaration states that the applicant will, on request, allow the Administrator to inspect its facilities,
        technical data, and manufactured aircraft and to witness any necessary tests
      denies: the declaration lacks any statement that the applicant will allow the Administrator to make inspections and
        witness tests
    other_required:
      from: [105]
      says: the Administrator has required additional information in the declaration
      denies: the Administrator has required no additional information in the declaration
    doc_other:
      from: [105]
      only if: other_required
      says: the declaration includes the additional information that the Administrator required
      denies: the declaration omits the additional information that the Administrator required
    faa_finds_subpart:
      from: [107]
      says: the FAA determines that the applicant for a declaration of compliance has demonstrated compliance with the requirements
        of the subpart
      denies: the FAA determines that the applicant for a declaration of compliance has not demonstrated compliance with the
        requirements of the subpart
    safety_issue:
      from: [109]
      says: a safety issue has been identified for the declaration of compliance
      denies: no safety issue has been identified for the declaration of compliance
    faa_notifies_issue:
      from: [109]
      says: the FAA notifies the applicant of a safety issue before initiating rescission proceedings
      denies: the FAA initiates rescission proceedings without first notifying the applicant of any safety issue
    doc_status:
      from: [111]
      choices: {accepted: has been accepted by the FAA and never rescinded, proposed: is the subject of a notice proposing
          rescission but has not been rescinded, rescinded: has been rescinded by the FAA and remains rescinded, restored: 'was
          rescinded, but the FAA has since withdrawn the rescission'}
      says: the declaration of compliance that identifies the small unmanned aircraft {}
    operates:
      from: [111]
      says: the person operates the small unmanned aircraft
      denies: the person does not operate the small unmanned aircraft
    lacerating_parts:
      from: [113, 27, 57]
      says: the aircraft covered by the accepted declaration now has exposed rotating parts that would lacerate human skin
        on impact
      denies: the aircraft covered by the accepted declaration has no exposed rotating parts that would lacerate human skin
        on impact
    has_defect:
      from: [113, 28, 58]
      says: the aircraft covered by the accepted declaration now contains a safety defect
      denies: the aircraft covered by the accepted declaration contains no safety defects
    category:
      from: [113, 25, 55]
      choices: {cat2: Category 2, cat3: Category 3}
      says: the declaration of compliance was accepted for {} operations only
    impact_energy:
      from: [113, 26, 56]
      unit: foot-pounds
      type: integer
      min: 3
      max: 32
      name: the kinetic energy transfer equivalent to the worst injury that the aircraft can cause
      says: the worst injury that the aircraft can now cause is equivalent to that from a transfer of {} of kinetic energy
        upon impact from a rigid object
    found_false:
      from: [114, 11, 12]
      says: the FAA finds that the declaration of compliance is fraudulent or intentionally false
      denies: the FAA finds no fraud, intentional falsehood, or fraudulent reproduction or alteration in the declaration of
        compliance
    emergency:
      from: [115, 121]
      says: the Administrator determines under 49 U.S.C. 46105 that an emergency related to safety exists
      denies: the Administrator has not determined that any emergency related to safety exists
    issue_resolved:
      from: [116]
      says: the safety issue of which the FAA notified the holder of the declaration has been resolved
      denies: the safety issue of which the FAA notified the holder of the declaration has not been resolved
    notice_basis:
      from: [118]
      says: the FAA's notice proposing to rescind the declaration sets forth the basis for the proposed rescission
      denies: the FAA's notice proposing to rescind the declaration gives no basis for the proposed rescission
    notice_period:
      from: [118]
      unit: days
      type: integer
      min: 10
      max: 30
      step: 5
      name: the time that the notice allows for evidence
      says: the notice gives the holder {} from its date of issuance, counting every calendar day, to submit evidence to refute
        it
    response_days:
      from: [119, 120]
      unit: days
      type: integer
      min: 5
      max: 60
      name: the time from issuance of the proposed notice to the holder's submission
      says: the holder submits, and the FAA receives, information demonstrating how the aircraft meets the requirements {}
        after the notice proposing rescission was issued
    petition_days:
      from: [123]
      unit: days
      type: integer
      min: 10
      max: 100
      name: the time from issuance of the rescission to the request for reconsideration
      says: the person submits the request for reconsideration {} after the order of rescission under paragraph (d)(3) was
        issued
    petition_manner:
      from: [123]
      says: the request for reconsideration is submitted to the FAA in the manner specified by the Administrator
      denies: the request for reconsideration is submitted in a manner other than that specified by the Administrator
    new_fact:
      from: [125]
      says: the petition for reconsideration demonstrates a material fact that was not in the original response to the notification
        of the safety issue
      denies: the petition for reconsideration presents no material fact beyond those in the original response
    new_fact_explained:
      from: [125]
      only if: new_fact
      says: the petition explains why the new fact was not in the original response
      denies: the petition does not explain why the new fact was not in the original response
    factual_error:
      from: [126]
      says: the petition demonstrates that the FAA made a material factual error in deciding to rescind
      denies: the petition demonstrates no material factual error by the FAA
    legal_error:
      from: [127]
      says: the petition demonstrates that the FAA misinterpreted a law, regulation, or precedent
      denies: the petition demonstrates no misinterpretation of a law, regulation, or precedent by the FAA
    role:
      from: [134, 135]
      choices: {producer: produced the aircraft but did not design or modify it, designer: designed the aircraft but never
          produced it, modifier: modified the aircraft but never produced it}
      says: the person who submitted the declaration of compliance {}
    production_ended:
      from: [134]
      type: date
      min: 2023-01-01
      max: 2026-12-31
      name: the date on which production ceased
      says: production of the small unmanned aircraft system ceased on {}
    declaration_date:
      from: [135]
      type: date
      min: 2022-01-01
      max: 2025-06-30
      name: the date on which the declaration was submitted
      says: the declaration of compliance was submitted on {}
    today:
      from: [134, 135]
      type: date
      min: 2023-06-01
      max: 2029-12-31
      name: today's date
      says: today is {}
    retains_support:
      from: [131, 132]
      says: the person still retains all the supporting information used to demonstrate that the aircraft meets the requirements
      denies: the person has discarded the supporting information used to demonstrate that the aircraft meets the requirements
    support_requested:
      from: [131]
      says: the Administrator requests the supporting information for the declaration today
      denies: the Administrator has not requested the supporting information for the declaration
    provides_support:
      from: [131]
      says: the person makes all the supporting information available to the Administrator
      denies: the person does not make the supporting information available to the Administrator
    moc_still_accepted:
      from: [136]
      says: the means of compliance that the person submitted remains accepted by the FAA
      denies: the means of compliance that the person submitted is no longer accepted by the FAA
    retains_moc:
      from: [136]
      says: the person retains the detailed description of the means of compliance and the justification showing how it meets
        the requirements
      denies: the person has discarded the detailed description of the means of compliance and its justification
    moc_requested:
      from: [136]
      says: the Administrator requests the detailed description of the means of compliance and its justification
      denies: the Administrator has not requested the description of the means of compliance or its justification
    provides_moc:
      from: [136]
      says: the person makes the detailed description and justification available to the Administrator
      denies: the person does not make the detailed description and justification available to the Administrator
  assume: [production_ended >= declaration_date, today >= declaration_date, today >= production_ended]
  rules:
    moc_kind:
      from: [74]
      must: method in [test, analysis, inspection]
      checked: 350ddc7170cf
    moc_information:
      from: [76, 78, 81]
      must: moc_manner and moc_description and moc_explanation
      unused: [2, 3]
      checked: 7dc042d66583
    moc_description_content:
      from: [79, 76, 78]
      should: describes_conditions and describes_environments and describes_methods
      checked: 377f28a5d5f5
    moc_acceptance:
      from: [83, 74, 76, 78, 81]
      outcome: moc_acceptance_notified
      question: Will the FAA notify the applicant that it has accepted the means of compliance?
      when: faa_finds_a and faa_finds_b
      is: yes
      otherwise: no
      checked: d22f6986af8f
    moc_review:
      from: [85]
      outcome: moc_review_kind
      question: To what review by the Administrator is a means of compliance subject?
      is: ongoing review
      options: [a single review before acceptance, review only at the applicant's request, review only after an accident]
      checked: 01d67678cb47
    moc_rescission:
      from: [86, 85]
      outcome: may_rescind_moc
      question: May the Administrator rescind acceptance of the means of compliance on the basis of this review?
      when: moc_finding in [one_failed, none_met]
      is: yes
      otherwise: no
      checked: 0371bb19cdf1
    moc_rescission_notice:
      from: [87, 86]
      outcome: moc_notice_place
      question: Where is the Administrator required to publish notice that acceptance of a means of compliance has been rescinded?
      is: in the Federal Register
      options: [in the Congressional Record, in a national newspaper, on the applicant's website]
      checked: 6de7aa138f5c
    moc_part13:
      from: [89, 74]
      outcome: part13_for_moc
      question: How does part 13, subpart D, apply to the procedures for establishing compliance by test, analysis, or inspection?
      is: it does not apply
      options: [it applies in full, it applies only to Category 2, it applies only to Category 3]
      unused: [13]
      checked: f4dbee41b9d9
    doc_information:
      from: [91, 92, 93, 94, 95, 96, 97, 98, 99, 100, 101, 102, 103, 104, 105]
      must: doc_manner and doc_name and doc_address and doc_email and doc_model and doc_serial and doc_states_type and (not
        doc_amended or doc_reason) and doc_means and doc_demonstrated and doc_no_defects and doc_support and doc_inspection
        and (not other_required or doc_other)
      unused: [2, 3]
      checked: 797e8ebf424a
    doc_acceptance:
      from: [107]
      outcome: doc_acceptance_notified
      question: Will the FAA notify the applicant that it has accepted the declaration of compliance?
      when: faa_finds_subpart
      is: yes
      otherwise: no
      checked: b712f030bb33
    doc_safety_notice:
      from: [109, 121]
      when: safety_issue
      unless: emergency
      must: faa_notifies_issue
      question: Must the FAA notify the applicant of a safety issue before initiating rescission proceedings?
      checked: ff04a779548b
    no_operation_rescinded:
      from: [111]
      when: doc_status is rescinded
      must not: operates
      question: As far as the status of the declaration of compliance is concerned, may the person operate the aircraft?
      checked: 54c39e6ef5bc
    doc_rescission_grounds:
      from: [112, 113, 114, 115, 25, 26, 27, 28, 55, 56, 57, 58, 10, 11, 12]
      outcome: rescission_ground
      question: Is one of the listed conditions for the FAA to rescind the declaration of compliance met?
      when: lacerating_parts or has_defect or (category is cat2 and impact_energy >= 11 foot-pounds) or (category is cat3
        and impact_energy >= 25 foot-pounds) or found_false or emergency
      is: yes
      otherwise: no
      unused: [49, 46105]
      checked: edcccc022210
    doc_unresolved_issue:
      from: [116, 117, 109]
      outcome: may_propose_rescission
      question: May the FAA issue a notice proposing to rescind the declaration of compliance because of this safety issue?
      when: not issue_resolved
      is: yes
      otherwise: no
      checked: 3ee62370c27e
    proposed_notice_content:
      from: [118, 116, 117]
      must: notice_basis and notice_period >= 30 days
      checked: 51810ae9a316
    holder_response:
      from: [119, 116, 117]
      must: response_days <= 30 days
      checked: 0f6b332e88d9
    rescission_no_response:
      from: [120, 116, 117, 119]
      outcome: rescinds_for_no_response
      question: Will the FAA issue a notice rescinding the declaration on the ground that it did not receive the information
        in time?
      when: response_days > 30 days
      is: yes
      otherwise: no
      checked: 8ddfe1ce2f1a
    emergency_order:
      from: [121, 112, 115, 116, 117]
      outcome: emergency_rescission
      question: Will the FAA issue an emergency order rescinding the declaration of compliance without first issuing a notice
        proposing rescission?
      when: emergency
      is: yes
      otherwise: no
      unused: [49, 46105]
      checked: f6de7608f702
    petition_submission:
      from: [123]
      outcome: may_petition
      question: May the person petition for reconsideration of the rescission by means of this request?
      when: petition_days <= 60 days and petition_manner
      is: yes
      otherwise: no
      checked: 509ebd4699a0
    petition_grounds:
      from: [124, 125, 126, 127]
      must: (new_fact and new_fact_explained) or factual_error or legal_error
      checked: f712d8fb44f3
    petition_decision:
      from: [128, 124]
      outcome: petition_result
      question: What will the FAA do after considering a petition to reconsider the rescission of a declaration of compliance?
      is: issue a notice affirming or withdrawing the rescission
      options: [refer the petition to a court to decide, ask the petitioner to choose an arbitrator, close the file without
          issuing a notice]
      checked: b696ba38f365
    doc_part13:
      from: [130, 112, 123]
      outcome: part13_for_rescission
      question: To which procedures for rescinding a declaration of compliance and reconsidering the rescission does part
        13, subpart D, apply?
      is: neither rescission nor reconsideration
      options: [both rescission and reconsideration, rescission only, reconsideration only]
      unused: [13]
      checked: 6257f25e5239
    retention_end:
      from: [133, 131, 132, 134, 135]
      amount: retain_until
      question: Until what date must the person retain the supporting information for the declaration of compliance?
      tiers:
      - {when: role is producer, is: production_ended + 2 years}
      - {is: declaration_date + 2 years}
      checked: 2a161612b5b6
    retain_support:
      from: [131, 132, 133, 134, 135]
      when: today <= retain_until
      must: retains_support
      question: Must the person still retain the supporting information today?
      unused: [2, 3]
      checked: 8e948eec7e70
    provide_support:
      from: [131, 132, 133, 134, 135]
      when: support_requested and today <= retain_until
      must: provides_support
      question: Must the person make the supporting information available to the Administrator today?
      checked: 28cedf2bf94b
    retain_moc_records:
      from: [136]
      when: moc_still_accepted
      must: retains_moc
      question: Must the person still retain the detailed description of the means of compliance and its justification?
      unused: [2, 3]
      checked: bd0fdbbb0264
    provide_moc_records:
      from: [136]
      when: moc_still_accepted and moc_requested
      must: provides_moc
      question: Must the person make the detailed description and justification available to the Administrator?
      checked: 19f4fddebd36
  other:
  - from: [73, 75, 77, 80, 82, 84, 88, 90, 106, 108, 110, 122, 129]
    kind: background
    why: paragraph headings
- model: large-language-model
  provisions:
  - {id: § 107.3, key: ca3f2924d7962e31, first: 1, ends: 0-39 39-184 184-283 283-330 330-488 488-631 631-899 899-1010 1010-1217,
    context: yes}
  - {id: § 107.25, key: 0ef2087dcd9897a5, first: 10, ends: 0-47 50-72 75-110 110-238, context: yes}
  - {id: § 107.29, key: c8c869dd65a2e968, first: 14, ends: 3-100 100-107 110-249 252-383 383-565 568-642 642-779 779-961 964-1037
      1040-1134 1137-1231 1234-1292 1295-1439 1439-1555, context: yes}
  - {id: § 107.31, key: 5f96daeb4ddb099a, first: 28, ends: 3-37 37-259 262-296 299-368 371-420 423-497 500-622 625-724 727-743,
    context: yes}
  - {id: § 107.33, key: 78ddbab13f79c415, first: 37, ends: 0-89 92-265 268-382 385-531 534-623 626-713, context: yes}
  - {id: § 107.35, key: 17ccd24dcd5ef409, first: 43, ends: 0-138, context: yes}
  - {id: § 107.37, key: c514f338a2e9c767, first: 44, ends: 3-109 109-231 231-247 250-341, context: yes}
  - {id: § 107.39, key: de3e34b00cd73598, first: 48, ends: 0-55 55-62 65-143 146-287 290-390, context: yes}
  - {id: § 107.41, key: 6e9b62d83eb16420, first: 53, ends: 0-154 154-218, context: yes}
  - {id: § 107.51, key: 9d373c020a2dc8ce, first: 55, ends: 0-187 190-267 270-349 349-380 383-427 430-500 503-604 604-809 812-883
      886-910 913-947, context: yes}
  - {id: § 107.145, key: 4d8b80a8f2ea281f, first: 66, ends: 0-82 82-117 120-185 185-216 216-247 247-280 283-382 385-579 582-631
      634-686 689-750 753-877 877-968, context: yes}
  - {id: § 107.200, key: 6ae083c18b0be331, first: 79, ends: 3-216 219-406 409-497 500-561 564-650 653-734}
  - {id: § 107.205, key: 34071653503b2728, first: 85, ends: 0-104 107-159 159-271 274-379 382-431 431-543 546-575 578-640
      643-682 685-719 722-763 766-825 828-872}
  variables:
    regulation:
      from: [85, 86, 88, 89, 91, 92, 93, 94, 95, 96, 97]
      choices: {moving_vehicle: § 107.25 (operation from a moving vehicle or aircraft), night_light: § 107.29(a)(2) (anti-collision
          lighting at night), twilight_light: § 107.29(b) (anti-collision lighting during civil twilight), line_of_sight: §
          107.31 (visual line of sight operation), observer: § 107.33 (visual observer requirements), multiple: § 107.35 (operation
          of multiple small unmanned aircraft), right_of_way: § 107.37(a) (yielding the right of way), over_people: § 107.39
          (operation over people), airspace: § 107.41 (operation in certain airspace), limitations: § 107.51 (operating limitations
          for small unmanned aircraft), over_vehicles: § 107.145 (operations over moving vehicles), night_training: § 107.29(a)(1)
          (the knowledge test or training needed for night operations), collision_hazard: § 107.37(b) (the ban on flying so
          close to another aircraft as to create a collision hazard)}
      says: the applicant seeks a waiver from {}
    carriage_for_hire:
      from: [87, 90]
      says: the waiver is sought to allow the aircraft to carry another person's property for compensation or hire
      denies: the proposed operation involves no carriage of another person's property for compensation or hire
    found_safe:
      from: [79]
      says: the Administrator finds that the proposed small UAS operation can safely be conducted under the terms of the certificate
        of waiver
      denies: the Administrator does not find that the proposed small UAS operation can safely be conducted under the terms
        of the certificate of waiver
    complete_description:
      from: [80]
      says: the waiver request contains a complete description of the proposed operation
      denies: the waiver request lacks a complete description of the proposed operation
    safety_justification:
      from: [80]
      says: the waiver request contains a justification establishing that the operation can safely be conducted under the
        terms of a certificate of waiver
      denies: the waiver request contains no justification establishing that the operation can safely be conducted under the
        terms of a certificate of waiver
    limitation_necessary:
      from: [81]
      says: the Administrator considers an additional limitation on the waiver necessary
      denies: the Administrator does not consider any additional limitation on the waiver necessary
    received_waiver:
      from: [82]
      says: the operator has received a certificate of waiver issued under § 107.200
      denies: the operator has not received any certificate of waiver
    within_extent:
      from: [83]
      only if: received_waiver
      says: the operator's planned deviation from Part 107 stays within the extent specified in the certificate of waiver
      denies: the operator's planned deviation from Part 107 goes beyond the extent specified in the certificate of waiver
    follows_conditions:
      from: [84]
      only if: received_waiver
      says: the operator follows every condition and limitation specified in the certificate of waiver
      denies: the operator disregards a condition specified in the certificate of waiver
  rules:
    waivable:
      from: [85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97]
      outcome: open_to_waiver
      question: Is the deviation that the applicant seeks one that a certificate of waiver can authorize under the list of
        regulations subject to waiver?
      when: regulation in [moving_vehicle, night_light, twilight_light, line_of_sight, observer, multiple, right_of_way, over_people,
        airspace, limitations, over_vehicles]
      unless: carriage_for_hire and regulation in [moving_vehicle, line_of_sight]
      is: yes
      otherwise: no
      unused: [107.200, 107.25, 107.29, 2, 107.31, 107.33, 107.35, 107.37, 107.39, 107.41, 107.51, 107.145]
      checked: c10d1227102f
    issue_waiver:
      from: [79, 85, 86, 87, 88, 89, 90, 91, 92, 93, 94, 95, 96, 97]
      outcome: may_issue_waiver
      question: May the Administrator issue the certificate of waiver that the applicant seeks?
      when: found_safe and regulation in [moving_vehicle, night_light, twilight_light, line_of_sight, observer, multiple,
        right_of_way, over_people, airspace, limitations, over_vehicles]
      unless: carriage_for_hire and regulation in [moving_vehicle, line_of_sight]
      is: yes
      otherwise: no
      unused: [107.205, 107.200, 107.25, 107.29, 2, 107.31, 107.33, 107.35, 107.37, 107.39, 107.41, 107.51, 107.145]
      checked: 29206116e0d4
    request_contents:
      from: [80]
      must: complete_description and safety_justification
      checked: 413bc89c7b7f
    additional_limitations:
      from: [81]
      outcome: may_add_limitation
      question: Does the provision on additional limitations allow the Administrator to prescribe one for this waiver?
      when: limitation_necessary
      is: yes
      otherwise: no
      checked: eb4837bd7103
    deviate:
      from: [83, 82]
      outcome: may_deviate
      question: May the operator make a planned deviation from Part 107 on the strength of a certificate of waiver?
      when: received_waiver and within_extent
      is: yes
      otherwise: no
      checked: ea423b40c725
    waiver_conditions:
      from: [84, 82]
      when: received_waiver
      must: follows_conditions
      question: Must the operator comply with conditions and limitations specified in a certificate of waiver?
      checked: b92a86a4bf0a
