format_version: 3
excerpts:
- model: large-language-model
  provisions:
  - {id: Rule 1, key: 5803b0c34e421956, first: 1, ends: 0-92 92-126}
  - {id: Rule 2, key: 57d848dfaa18068b, first: 3, ends: 0-53 53-124 124-181}
  - {id: Rule 3, key: 22afb03e60a4fcc9, first: 6, ends: 3-51 54-103}
  - {id: Rule 4, key: ef21e29ca930dc04, first: 8, ends: 3-52 55-82 82-118}
  - {id: Rule 5, key: b5089eb091112209, first: 11, ends: 3-56 59-106 106-148}
  - {id: Rule 6, key: 627ad143098533d9, first: 14, ends: 0-43 43-50 53-91 94-142}
  - {id: Rule 7, key: be6cb7de87982e07, first: 18, ends: 3-55 58-109}
  - {id: Rule 8, key: b81fee77cef9634c, first: 20, ends: 3-62 65-111}
  - {id: Rule 9, key: 89f0a886d5accea2, first: 22, ends: 3-48 51-90 90-135}
  - {id: Rule 10, key: 0a8d38fb486e1ba4, first: 25, ends: 3-44 47-91}
  - {id: Rule 11, key: d2ef4ec01bbaf181, first: 27, ends: 0-33 33-40 43-77 80-114 117-148}
  - {id: Rule 12, key: 9abf858b70394f81, first: 32, ends: 0-34 34-48 51-81 84-100}
  - {id: Rule 13, key: 19fa407e5a7af171, first: 36, ends: 3-59 62-113}
  - {id: Rule 14, key: 83cf7ca86ef9e8dc, first: 38, ends: 3-44 47-76 76-109}
  - {id: Rule 15, key: 3bb8f7619d63afde, first: 41, ends: 0-28 28-35 38-77 80-97}
  - {id: Rule 16, key: 4cec7c36936e399c, first: 45, ends: 3-47 50-103}
  - {id: Rule 17, key: 9eb4f39d371af916, first: 47, ends: 0-12 15-41 44-77}
  - {id: Rule 18, key: f7430754c8a8b484, first: 50, ends: 0-26 26-33 36-64 67-106}
  - {id: Rule 19, key: 22a3f93009e2be77, first: 54, ends: 0-28 31-58 61-87 90-113}
  - {id: Rule 20, key: 2823dd6a6f915960, first: 58, ends: 3-52 55-134}
  - {id: Rule 21, key: 23e9d540bdb454de, first: 60, ends: 3-43 46-83 83-131}
  - {id: Rule 22, key: c09757aced7447fb, first: 63, ends: 3-42 45-119}
  - {id: Rule 23, key: 8bb956769e6d81f3, first: 65, ends: 0-55}
  - {id: Rule 24, key: 4f5acabf9f2fbdca, first: 66, ends: 0-37 37-44 47-90 93-121}
  - {id: Rule 25, key: 0aa7cd88f267b618, first: 70, ends: 0-55 55-120}
  - {id: Rule 26, key: 37231a3ae26bc847, first: 72, ends: 0-65 65-130}
  variables:
    club_owned:
      from: [1]
      says: the boat is owned by the club
      denies: the boat is privately owned
    from_slipway:
      from: [1]
      says: the boat is launched from the club slipway
      denies: the boat is launched from a public beach, not from the club slipway
    on_grounds:
      from: [6]
      says: the member is on the club grounds
      denies: the member is away from the club grounds
    carries_card:
      from: [6]
      says: the member carries a membership card
      denies: the member does not carry a membership card
    lends_card:
      from: [7]
      says: the member lends a membership card to another person
      denies: the member does not lend a membership card to anyone
    guests:
      from: [8]
      counts: guest
      min: 1
      max: 7
      name: the number of guests that the member brings onto the grounds
      says: the member brings {} onto the grounds
    guest_steers:
      from: [9]
      says: the guest steers a club boat
      denies: the guest does not steer a club boat
    instructor_aboard:
      from: [10]
      says: a qualified instructor is on board
      denies: no qualified instructor is on board
    booking_notice:
      from: [11]
      unit: hours
      min: 0.5
      max: 6
      step: 0.5
      name: the time between the booking and the outing
      says: the member books the club boat {} before the outing
    time_kept:
      from: [12]
      unit: minutes
      type: integer
      min: 30
      max: 160
      name: the time for which the member keeps the club boat
      says: the member keeps the club boat for {}
    booking_extended:
      from: [13]
      says: the duty officer has extended the booking to cover the whole outing
      denies: the duty officer has not extended the booking
    launches_private:
      from: [14]
      says: the person launches a private boat from the slipway
      denies: the person does not launch a private boat from the slipway
    sticker:
      from: [16]
      says: the private boat displays a current club sticker
      denies: the private boat displays no current club sticker
    owner_insured:
      from: [17]
      says: the owner of the private boat holds insurance against damage to other boats
      denies: the owner of the private boat holds no insurance against damage to other boats
    inspects_hull:
      from: [18]
      says: the helm inspects the hull for cracks before the outing
      denies: the helm sets out without inspecting the hull for cracks
    damaged:
      from: [19]
      says: the club boat is damaged
      denies: the club boat is undamaged
    red_tag:
      from: [19]
      says: the helm ties a red tag to the bow
      denies: the helm does not tie a red tag to the bow
    logs_crew:
      from: [20]
      says: the helm writes the names of the crew in the log before the outing
      denies: the helm sets out without writing the names of the crew in the log
    sign_delay:
      from: [21]
      unit: minutes
      type: integer
      min: 2
      max: 40
      name: the time between landing and the signing of the log
      says: the helm signs the log {} after landing
    junior:
      from: [22]
      says: the member is a junior member
      denies: the member is not a junior member
    on_pontoon:
      from: [22]
      says: the member is on the pontoon
      denies: the member is in the clubhouse, away from the pontoon
    wears_lifejacket:
      from: [22]
      says: the member wears a lifejacket
      denies: the member wears no lifejacket
    boards_without_jacket:
      from: [23]
      says: the person boards a boat without a lifejacket
      denies: the person puts on a lifejacket before boarding a boat
    passed_swim_test:
      from: [24]
      says: the person has passed the club swimming test
      denies: the person has not passed the club swimming test
    launch_speed:
      from: [25]
      unit: knots
      min: 2
      max: 12
      name: the speed of the motor launch
      says: the motor launch is going at {}
    in_narrows:
      from: [26]
      says: the boat is in the narrows
      denies: the boat is on a wide part of the lake, outside the narrows
    overtakes:
      from: [26]
      says: the helm overtakes another boat
      denies: the helm does not overtake any boat
    beyond_buoys:
      from: [27, 5]
      says: the person takes the boat beyond the line of yellow buoys
      denies: the person keeps the boat inside the line of yellow buoys
    senior_certificate:
      from: [29]
      says: the person holds a senior certificate
      denies: the person holds no senior certificate
    safety_launch:
      from: [30]
      says: a safety launch is following the boat
      denies: no safety launch is following the boat
    club_race:
      from: [31]
      says: the boat is taking part in a club race
      denies: the boat is not taking part in a club race
    after_sunset:
      from: [32]
      says: it is after sunset
      denies: it is daytime and the sun has not yet set
    helm_launches:
      from: [32]
      says: the helm launches the boat
      denies: the helm does not launch the boat
    stern_light:
      from: [34]
      says: the boat shows a white light at the stern
      denies: the boat shows no white light at the stern
    whistle:
      from: [35]
      says: the boat carries a whistle
      denies: the boat carries no whistle
    red_flag:
      from: [36]
      says: the red flag is flying
      denies: the red flag is not flying
    launches_dinghy:
      from: [36]
      says: the member launches a sailing dinghy
      denies: the member does not launch a sailing dinghy
    thunder:
      from: [37]
      says: thunder is heard
      denies: no thunder is heard
    heads_for_shore:
      from: [37]
      says: the helm heads for the nearest shore
      denies: the helm does not head for the nearest shore
    swimmer_distance:
      from: [38]
      unit: metres
      type: integer
      min: 5
      max: 70
      name: the helm's closest distance from the swimmer
      says: the helm passes a swimmer at a distance of {}
    crosses_line:
      from: [39]
      says: the helm crosses a fishing line
      denies: the helm does not cross a fishing line
    waved_on:
      from: [40]
      says: the angler has waved the boat on
      denies: the angler has not waved the boat on
    lands_on_island:
      from: [41]
      says: the person lands on Heron Island
      denies: the person does not land on Heron Island
    permit:
      from: [43]
      says: the warden has issued a permit for the visit to Heron Island
      denies: the warden has issued no permit for a visit to Heron Island
    sinking:
      from: [44]
      says: the boat is sinking
      denies: the boat is not sinking
    skiff_passengers:
      from: [45]
      counts: passenger
      min: 1
      max: 8
      name: the number of passengers in the rowing skiff
      says: the rowing skiff carries {}
    luggage_weight:
      from: [46]
      unit: kilograms
      type: integer
      min: 5
      max: 50
      name: the weight of the luggage in the canoe
      says: the luggage in the canoe weighs {}
    drinks_alcohol:
      from: [48]
      says: the member drinks alcohol in a club boat
      denies: the member drinks no alcohol in a club boat
    tiller_to_drunk:
      from: [49]
      says: the member hands the tiller to a person who is drunk
      denies: the member does not hand the tiller to anyone who is drunk
    tows:
      from: [50]
      says: the helm tows another boat
      denies: the helm does not tow another boat
    has_engine:
      from: [52]
      says: the helm's own boat has an engine
      denies: the helm's own boat has no engine
    tow_agreed:
      from: [53]
      says: the crew of the other boat has agreed to be towed
      denies: the crew of the other boat has not agreed to be towed
    rinses_hull:
      from: [55]
      says: the helm rinses the hull with fresh water after the outing
      denies: the helm does not rinse the hull after the outing
    returns_oars:
      from: [56]
      says: the helm returns the oars to the rack after the outing
      denies: the helm leaves the oars off the rack after the outing
    closes_doors:
      from: [57]
      says: the helm closes the boathouse doors after the outing
      denies: the helm leaves the boathouse doors open after the outing
    injured:
      from: [58]
      says: a person is injured
      denies: nobody is injured
    calls_officer:
      from: [58]
      says: the helm calls the duty officer
      denies: the helm does not call the duty officer
    report_delay:
      from: [59]
      unit: hours
      type: integer
      min: 6
      max: 96
      name: the time between the accident and the sending of the report
      says: the duty officer sends the accident report to the secretary {} after the accident
    stores_petrol:
      from: [60]
      says: the member stores petrol in the boathouse
      denies: the member stores no petrol in the boathouse
    refuels_afloat:
      from: [61]
      says: the member refuels a launch on the water
      denies: the member does not refuel a launch on the water
    engine_cold:
      from: [62]
      says: the engine of the launch is cold
      denies: the engine of the launch is still warm
    spill_kit:
      from: [62]
      says: a spill kit is on the pontoon
      denies: there is no spill kit on the pontoon
    trailer_length:
      from: [63]
      unit: metres
      min: 4
      max: 12
      step: 0.5
      name: the length of the trailer
      says: the trailer is {} long
    leaves_trailer:
      from: [64]
      says: the member leaves a trailer on the slipway
      denies: the member does not leave a trailer on the slipway
    bosun_approved:
      from: [64]
      says: the bosun has approved leaving the trailer on the slipway
      denies: the bosun has not approved leaving the trailer on the slipway
    brings_dog:
      from: [65]
      says: the member brings the dog onto the pontoon
      denies: the member keeps the dog off the pontoon
    dog_on_lead:
      from: [65]
      says: the member's dog is on a lead
      denies: the member's dog is not on a lead
    uses_power_tool:
      from: [66]
      says: the person uses a power tool in the workshop
      denies: the person does not use a power tool in the workshop
    workshop_course:
      from: [68]
      says: the person has completed the workshop course
      denies: the person has not completed the workshop course
    other_adult:
      from: [69]
      says: another adult is in the building
      denies: no other adult is in the building
    greets_visitors:
      from: [70]
      says: the member greets the visitors
      denies: the member does not greet the visitors
    helps_visitors:
      from: [70]
      says: the member helps the visitors to carry their boats
      denies: the member does not help the visitors to carry their boats
    finds_litter:
      from: [71]
      says: the crew finds litter afloat
      denies: the crew finds no litter afloat
    bins_litter:
      from: [71]
      says: the crew brings litter back to the bins by the slipway
      denies: the crew brings no litter back to the bins by the slipway
    suspension_length:
      from: [72]
      unit: weeks
      type: integer
      min: 2
      max: 12
      name: the length of the suspension
      says: the committee suspends the member for {} for a breach of the rules
  rules:
    r1_scope:
      from: [1]
      outcome: rules_cover_boat
      question: Do the club's rules cover the boat?
      when: club_owned or from_slipway
      is: yes
      otherwise: no
      checked: b217fa912a7e
    r1_review:
      from: [2, 1]
      outcome: review_time
      question: When does the committee review the club's rules?
      is: each winter
      options: [each spring, each summer, every second autumn]
      checked: cac1083cc934
    r3a:
      from: [6]
      when: on_grounds
      must: carries_card
      question: Must the member carry a membership card?
      checked: be6b3ab68eab
    r3b:
      from: [7]
      must not: lends_card
      checked: 7e6267a4dfab
    r4a:
      from: [8]
      must not: guests > 3 guests
      checked: b01934b08b04
    r4b:
      from: [9, 10]
      must not: guest_steers
      unless: instructor_aboard
      question: May the guest steer a club boat?
      checked: 7f21977d82c7
    r5a:
      from: [11]
      must: booking_notice >= 2 hours
      checked: cab73f9fb438
    r5b:
      from: [12, 13]
      must not: time_kept > 90 minutes
      unless: booking_extended
      checked: ad62c9e26edc
    r6:
      from: [14, 15, 16, 17]
      must not: launches_private
      unless: sticker and owner_insured
      question: May the person launch the private boat from the slipway?
      checked: 60517088bf17
    r7a:
      from: [18]
      must: inspects_hull
      checked: 7acb4b01f6d4
    r7b:
      from: [19]
      when: damaged
      must: red_tag
      question: Must the helm tie a red tag to the bow?
      checked: f4956e648d10
    r8a:
      from: [20]
      must: logs_crew
      checked: 8c2b32b3e028
    r8b:
      from: [21]
      must: sign_delay <= 15 minutes
      checked: 43f664b69e1a
    r9a:
      from: [22]
      when: junior and on_pontoon
      must: wears_lifejacket
      question: Must the member wear a lifejacket?
      checked: 3da9f7f6cfbc
    r9b:
      from: [23, 24]
      must not: boards_without_jacket
      unless: passed_swim_test
      question: May the person board a boat without a lifejacket?
      checked: a32a1381f14f
    r10a:
      from: [25]
      must not: launch_speed > 6 knots
      checked: 896de2f7c999
    r10b:
      from: [26]
      when: in_narrows
      must not: overtakes
      question: May the helm overtake another boat here?
      checked: 87b26d4696a8
    r11:
      from: [27, 28, 29, 30, 31, 5]
      must not: beyond_buoys
      unless: senior_certificate or safety_launch or club_race
      question: May the person take the boat beyond the line of yellow buoys?
      checked: 29be791a61b0
    r12:
      from: [32, 33, 34, 35]
      when: after_sunset
      must not: helm_launches
      unless: stern_light and whistle
      question: May the helm launch the boat?
      checked: 7fe26ba54137
    r13a:
      from: [36]
      when: red_flag
      must not: launches_dinghy
      question: May the member launch a sailing dinghy?
      checked: b2493561e87b
    r13b:
      from: [37]
      when: thunder
      must: heads_for_shore
      question: Must the helm head for the nearest shore?
      checked: 4eb11bfc5213
    r14a:
      from: [38]
      must: swimmer_distance >= 30 metres
      checked: 3807771b91db
    r14b:
      from: [39, 40]
      must not: crosses_line
      unless: waved_on
      question: May the helm cross the fishing line?
      checked: 2e24844fd8c6
    r15:
      from: [41, 42, 43, 44]
      must not: lands_on_island
      unless: permit or sinking
      question: May the person land on Heron Island?
      checked: 4eba3a912fd3
    r16a:
      from: [45]
      must not: skiff_passengers > 4 passengers
      checked: d8d356db807b
    r16b:
      from: [46]
      must not: luggage_weight > 25 kilograms
      checked: a6981f2e9815
    r17:
      from: [47, 48, 49]
      must not: drinks_alcohol or tiller_to_drunk
      checked: ba0f38d7a2df
    r18:
      from: [50, 51, 52, 53]
      must not: tows
      unless: has_engine and tow_agreed
      question: May the helm tow the other boat?
      checked: 444870a0fe6b
    r19:
      from: [54, 55, 56, 57]
      must: rinses_hull and returns_oars and closes_doors
      checked: c5b79ef7139d
    r20a:
      from: [58]
      when: injured
      must: calls_officer
      question: Must the helm call the duty officer?
      checked: 7db2a707a47d
    r20b:
      from: [59]
      must: report_delay <= 48 hours
      checked: 0f24abf9d015
    r21a:
      from: [60]
      must not: stores_petrol
      checked: d920183de1ae
    r21b:
      from: [61, 62]
      must not: refuels_afloat
      unless: engine_cold and spill_kit
      question: May the member refuel the launch on the water?
      checked: b916694970ef
    r22a:
      from: [63]
      must not: trailer_length > 8 metres
      checked: d93f19fa3341
    r22b:
      from: [64]
      must not: leaves_trailer
      unless: bosun_approved
      question: May the member leave the trailer on the slipway?
      checked: 86f853df0e2e
    r23:
      from: [65]
      must not: brings_dog
      unless: dog_on_lead
      question: May the member bring the dog onto the pontoon?
      checked: c917094cca97
    r24:
      from: [66, 67, 68, 69]
      must not: uses_power_tool
      unless: workshop_course and other_adult
      question: May the person use a power tool in the workshop?
      checked: 0705e678df62
    r25_visitors:
      from: [70]
      should: greets_visitors and helps_visitors
      checked: 7bfee0fc8bb0
    r25_litter:
      from: [71]
      when: finds_litter
      should: bins_litter
      question: Should the crew bring litter back to the bins by the slipway?
      checked: 3e5ed33c8719
    r26_suspension:
      from: [72]
      must not: suspension_length > 6 weeks
      checked: 3a3458bb26b4
    r26_appeal:
      from: [73]
      outcome: appeal_body
      question: To whom may a suspended member appeal?
      is: the annual meeting
      options: [the duty officer, the secretary, the bosun]
      checked: fc39d63acc2e
    r26_final:
      from: [73]
      outcome: appeal_decision_status
      question: What is the standing of the annual meeting's decision on a suspended member's appeal?
      is: it is final
      options: [it is open to a further appeal, it is only advice to the committee, it needs the secretary's approval]
      checked: fccbb44f2a67
  other:
  - from: [3, 4]
    kind: definition
    why: meanings of helm and duty officer
