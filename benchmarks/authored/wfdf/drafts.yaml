format_version: 3
excerpts:
- model: large-language-model
  provisions:
  - {id: 1.1, key: 8e9db73b2b546f4b, first: 1, ends: 0-192}
  - {id: 1.2, key: 273bcf28486736e6, first: 2, ends: 0-54 54-210}
  - {id: 1.2.1, key: aad569e0ecd67a3c, first: 4, ends: 0-178}
  - {id: 1.3, key: 256bb21ad2cc3f15, first: 5, ends: 0-99}
  - {id: 1.3.1, key: ecd4a6d61d2199f0, first: 6, ends: 0-49}
  - {id: 1.3.2, key: 25a3bef073bdbee2, first: 7, ends: 0-26}
  - {id: 1.3.3, key: 296030072a545d55, first: 8, ends: 0-11}
  - {id: 1.3.4, key: 720c737f4fc1c1b4, first: 9, ends: 0-39}
  - {id: 1.3.5, key: 9852f9cc985d834e, first: 10, ends: 0-35}
  - {id: 1.3.6, key: b386f3b30a0e639f, first: 11, ends: 0-44}
  - {id: 1.3.7, key: 1c81eb54a48dcf2f, first: 12, ends: 0-81}
  - {id: 1.3.8, key: 8527e58cb43d97f9, first: 13, ends: 0-27}
  - {id: 1.3.9, key: 83d43c27b515085f, first: 14, ends: 0-49}
  - {id: 1.3.10, key: 3e455087d6c8aff7, first: 15, ends: 0-116}
  - {id: 1.4, key: b9f137e85984d57c, first: 16, ends: 0-160}
  - {id: 1.5, key: 92f48c3cadae4cf8, first: 17, ends: 0-47}
  - {id: 1.5.1, key: 2d13cfdf85b3a13d, first: 18, ends: 0-55}
  - {id: 1.5.2, key: 0b0679b4b950898e, first: 19, ends: 0-66}
  - {id: 1.5.3, key: b081841854723a4c, first: 20, ends: 0-43}
  - {id: 1.5.4, key: 968fec2d152a85ad, first: 21, ends: 0-37}
  - {id: 1.5.5, key: 0333f1d986c6d03b, first: 22, ends: 0-47}
  - {id: 1.6, key: 851b716c4b53a97c, first: 23, ends: 0-74}
  - {id: 1.6.1, key: 2beb073c90d8a0ed, first: 24, ends: 0-36}
  - {id: 1.6.2, key: 8e5e75e0617b9bf3, first: 25, ends: 0-49}
  - {id: 1.6.3, key: d39ab423940a9d15, first: 26, ends: 0-38}
  - {id: 1.6.4, key: 4b22e2c1fbafcf77, first: 27, ends: 0-39}
  - {id: 1.6.5, key: fa77b627ce19e8df, first: 28, ends: 0-43}
  - {id: 1.6.6, key: 3863774dfff05bf3, first: 29, ends: 0-41}
  - {id: 1.6.7, key: 50f9239e74fcb328, first: 30, ends: 0-31}
  - {id: 1.7, key: e73838a93d64008e, first: 31, ends: 0-46}
  - {id: 1.7.1, key: 1df98b315a7fb05f, first: 32, ends: 0-60}
  - {id: 1.7.2, key: 2a30cf482f2d8caf, first: 33, ends: 0-41}
  - {id: 1.7.3, key: 72a6ec32b809f124, first: 34, ends: 0-120}
  - {id: 1.7.4, key: bbdfc0922e465096, first: 35, ends: 0-55}
  - {id: 1.8, key: 78aea72e2a099e3f, first: 36, ends: 0-118}
  - {id: 1.9, key: a472370d80d9b1dc, first: 37, ends: 0-123}
  - {id: 1.10, key: 1a1cd30cbfe56ade, first: 38, ends: 0-106}
  - {id: 1.10.1, key: 5687ec3f93be7fcd, first: 39, ends: 0-135}
  - {id: 1.10.2, key: 6502c0b19957cbe0, first: 40, ends: 0-173}
  - {id: 1.11, key: 6edf10407fb5c644, first: 41, ends: 0-68}
  - {id: 1.12, key: 76600f2d6344afe5, first: 42, ends: 0-61}
  - {id: 1.12.1, key: 72ed811bb99aae49, first: 43, ends: 0-22}
  - {id: 1.12.2, key: fc074c4c99663cbd, first: 44, ends: 0-89}
  - {id: 2.1, key: b57ad44e87b3bc05, first: 45, ends: 0-148}
  - {id: 2.2, key: 99738cca03519172, first: 46, ends: 0-112}
  - {id: 2.3, key: 3cfaa085d42f00af, first: 47, ends: 0-45}
  - {id: 2.4, key: fed6f91fd4964006, first: 48, ends: 0-91}
  - {id: 2.5, key: 4f54020a4cf4a123, first: 49, ends: 0-170}
  - {id: 2.6, key: 53c5d57ed02906f8, first: 50, ends: 0-103}
  - {id: 2.7, key: b845c1260057009c, first: 51, ends: 0-219}
  - {id: 3.1, key: 3959a54f185fc116, first: 52, ends: 0-47}
  - {id: 3.2, key: f225ef0d885e54c5, first: 53, ends: 0-53}
  - {id: 3.3, key: 2ca270605302f3d2, first: 54, ends: 0-53}
  - {id: 3.4, key: ed3abb4ec1b3c13e, first: 55, ends: 0-122}
  - {id: 4.1, key: 75f6a5a13720555e, first: 56, ends: 0-66}
  - {id: 4.2, key: dce2be898b916f47, first: 57, ends: 0-59}
  - {id: 4.3, key: 49a520421c53fd17, first: 58, ends: 0-53 53-101}
  - {id: 4.4, key: 1fde6a1916fce277, first: 60, ends: 0-47}
  - {id: 4.5, key: 9157dfeb1b3f343a, first: 61, ends: 0-70}
  - {id: 4.5.1, key: cfc7a6993e6b7271, first: 62, ends: 0-30}
  - {id: 4.5.2, key: 71ce5c7447f36c51, first: 63, ends: 0-48}
  - {id: 4.5.3, key: 08b5fc45e8e03b74, first: 64, ends: 0-44}
  - {id: 5.1, key: db30b837c168c222, first: 65, ends: 0-93}
  - {id: 5.2, key: b5b8e89f65668af6, first: 66, ends: 0-65}
  - {id: 5.3, key: cb3403720eada0c9, first: 67, ends: 0-97}
  - {id: 5.4, key: 938aeaf0075a3076, first: 68, ends: 0-64}
  - {id: 6.1, key: c7d87a8f8a0501fa, first: 69, ends: 0-71}
  - {id: 6.1.1, key: 183b26af946b7616, first: 70, ends: 0-40}
  - {id: 6.1.2, key: fe3083299483c455, first: 71, ends: 0-36}
  - {id: 6.2, key: f135fa4fef994552, first: 72, ends: 0-38}
  - {id: 6.3, key: c410e3ffbe3d3e68, first: 73, ends: 0-60}
  - {id: 6.4, key: 0f8adad9f2110db0, first: 74, ends: 0-86}
  variables:
    breach_deliberate:
      from: [4]
      says: the breach of the rules was deliberate
      denies: the breach of the rules was inadvertent
    breach_egregious:
      from: [4]
      says: the breach of the rules was egregious
      denies: the breach of the rules was minor
    captains_settle:
      from: [4]
      says: the captains discuss the breach and determine an outcome
      denies: the captains do not discuss the breach
    knows_rules:
      from: [6]
      says: the player knows the rules and their spirit
      denies: the player has never learnt the rules
    keeps_rules:
      from: [6]
      says: the player keeps to the rules of play and their spirit during points
      denies: the player disregards the rules of play during points
    objective:
      from: [7]
      says: the player judges the play fairly and objectively
      denies: the player takes their own team's side whatever the facts
    truthful:
      from: [8]
      says: the player tells the truth about what happened
      denies: the player lies about what happened
    explains_clearly:
      from: [9]
      says: the player explains their viewpoint clearly and briefly
      denies: the player gives a long and confusing account of their viewpoint
    lets_speak:
      from: [10]
      says: the player gives the opponent a chance to speak
      denies: the player gives the opponent no chance to speak
    listens:
      from: [11]
      says: the player listens to and considers the opponent's viewpoint
      denies: the player ignores the opponent's viewpoint
    respectful_words:
      from: [12]
      says: the player speaks politely, with cultural differences in mind
      denies: the player speaks rudely to the opponent
    respectful_body:
      from: [12]
      says: the player's body language is respectful
      denies: the player makes rude gestures at the opponent
    resolves_efficiently:
      from: [13]
      says: the player works to settle the dispute without delay
      denies: the player drags out the dispute needlessly
    consistent_calls:
      from: [14]
      says: the player applies the same standard to calls throughout the game
      denies: the player changes their standard for calls as the score changes
    makes_call:
      from: [15]
      says: the player makes a call for the breach
      denies: the player makes no call for the breach
    affects_outcome:
      from: [15]
      says: the breach is significant enough to make a difference to the outcome of the action
      denies: the breach is too slight to make a difference to the outcome of the action
    safety_risk:
      from: [15]
      says: a player's safety is at risk
      denies: no player's safety is at risk
    sacrifice:
      from: [16]
      choices: {respect: respect for the opponents, rules: keeping to the agreed rules, safety: player safety, joy: the basic
          joy of play, rest: only some of their free time, energy: only the energy they were saving for the next game}
      says: in order to compete as hard as possible, the players give up {}
    gesture:
      from: [18, 19, 20, 21, 22]
      choices: {retract: retracts a call that they no longer believe was correct, check_in: checks in with an opponent on
          the sideline after a contentious interaction, compliment: compliments an opponent for good play, introduce: introduces
          themselves to their opponent, calm: reacts calmly to provocation, keep_call: stands by a call that they no longer
          believe was correct, shout: shouts back when provoked, warm_up: warms up alone before the game}
      says: the player {}
    conduct:
      from: [24, 25, 26, 27, 28, 29, 30]
      choices: {dangerous: makes a dangerous play, aggressive: behaves aggressively towards an opponent, foul: fouls an opponent
          on purpose, breach: breaks a rule on purpose, taunt: taunts an opponent, intimidate: intimidates an opponent, gloat: celebrates
          disrespectfully after scoring, retaliate: makes a call to get back at an opponent for their call, trick_pass: calls
          for a pass from an opposition player, any_cost: sets out to win at all costs, own_pass: calls for a pass from a
          team-mate, celebrate: celebrates respectfully with team-mates after scoring, sprint: sprints into open space to
          catch a pass, disagree: calmly disagrees with an opponent's call}
      says: during the game the player {}
    team_teaches:
      from: [32]
      says: the team teaches its players the rules and good Spirit
      denies: the team does nothing to teach its players the rules and good Spirit
    poor_spirit:
      from: [33]
      says: a member of the team displays poor Spirit
      denies: no member of the team displays poor Spirit
    team_disciplines:
      from: [33]
      says: the team disciplines the team-mate
      denies: the team does not discipline the team-mate
    team_feedback:
      from: [34]
      says: the team gives other teams constructive feedback on their Spirit
      denies: the team gives other teams no constructive feedback on their Spirit
    spirit_issues:
      from: [35]
      says: the game has Spirit issues that need a break in play to address
      denies: the game has no Spirit issues
    calls_stoppage:
      from: [35]
      says: the team calls a Spirit Stoppage
      denies: the team does not call a Spirit Stoppage
    novice:
      from: [36]
      says: the player involved in the breach is a novice
      denies: the player involved in the breach has played for many years
    involved_knows_rules:
      from: [36]
      says: the player involved in the breach knows the rules
      denies: the player involved in the breach does not know the rules
    breach_explained:
      from: [36]
      says: the experienced players help to explain the breach
      denies: the experienced players do not help to explain the breach
    supervisor_experienced:
      from: [37]
      says: the person offering to advise on rules and guide on-field arbitration is an experienced player
      denies: the person offering to advise on rules and guide on-field arbitration is new to the sport
    game_players:
      from: [37]
      choices: {beginners: beginners, younger: younger players, seasoned: seasoned adult players only}
      says: the game involves {}
    directly_involved:
      from: [38, 39]
      says: the player was directly involved in the play
      denies: the player was not directly involved in the play
    best_perspective:
      from: [38]
      says: the player had the best perspective on the play
      denies: the player had only a poor view of the play
    discusses_call:
      from: [38]
      says: the player takes part in discussing the call
      denies: the player stays out of the discussion of the call
    belief:
      from: [39]
      choices: {wrong_call: has made an incorrect call, foul: has caused a foul, violation: has caused a violation, right_call: has
          made a correct call and done nothing wrong}
      says: the player believes that a team-mate {}
    informs_teammate:
      from: [39]
      says: the player tells the team-mate what they believe
      denies: the player says nothing to the team-mate
    non_player:
      from: [40]
      choices: {captain: a team captain, coach: a coach who is not a captain, spectator: a spectator}
      says: the non-player on the sideline is {}
    perspective_sought:
      from: [40]
      says: the players have asked for the non-player's perspective to help them make the appropriate call
      denies: the players have not asked for the non-player's perspective
    non_player_comments:
      from: [40]
      says: the non-player gives their view on the call
      denies: the non-player stays out of the call
    discussion:
      from: [42, 43, 44]
      choices: {disagree_occurred: the players cannot agree on what occurred in the play, disagree_likely: the players cannot
          agree on what would most likely have occurred in the play, unclear_occurred: it is not clear and obvious what occurred
          in the play, unclear_likely: it is not clear and obvious what would most likely have occurred in the play, settled: 'the
          players agree on what occurred and what would most likely have occurred, and both are clear and obvious'}
      says: after discussion, {}
    disc_returned:
      from: [44]
      says: the disc is returned to the last non-disputed thrower
      denies: the disc is not returned to the last non-disputed thrower
    field_flat:
      from: [45]
      says: the playing field is essentially flat
      denies: the playing field slopes steeply
    field_obstructed:
      from: [45]
      says: there is an obstruction on the playing field
      denies: the playing field is free of obstructions
    field_safe:
      from: [45]
      says: the surface of the playing field is reasonably safe to play on
      denies: the surface of the playing field is dangerously slippery
    spot:
      from: [46, 47, 48]
      choices: {sideline: on a sideline, end_line: on an end line, goal_line: 'on a goal line, midway between the sidelines',
        central: in the middle of the central zone, end_zone: in the middle of an end zone}
      says: the spot in question is {}
    end_zone_length:
      from: [49]
      unit: metres
      type: integer
      min: 10
      max: 25
      name: the length of the end zone
      says: each end zone is {} long
    marker_count:
      from: [50]
      counts: marker
      min: 4
      max: 10
      name: the number of corner markers
      says: the corners of the central zone and the end zones are marked with a total of {}
    markers_bright:
      from: [50]
      says: the corner markers are brightly coloured
      denies: the corner markers are dull in colour
    markers_flexible:
      from: [50]
      says: the corner markers are flexible
      denies: the corner markers are rigid
    movable_objects:
      from: [51]
      says: movable objects have been left in the immediate surroundings of the playing field
      denies: the immediate surroundings of the playing field are clear of movable objects
    play_obstructed:
      from: [51]
      says: a non-player beside the field obstructs play
      denies: a non-player stands beside the field without obstructing play
    obstacle_distance:
      from: [51]
      unit: metres
      min: 0.5
      max: 7
      step: 0.5
      name: the non-player's distance from the perimeter line
      says: the non-player is {} from the perimeter line
    caller:
      from: [51]
      only if: play_obstructed
      choices: {obstructed: the player who was obstructed, thrower: the thrower in possession, other_player: a player who
          was not obstructed and does not have the disc}
      says: the player who wants to make the call is {}
    home_accepts:
      from: [52]
      says: the home captain accepts the flying disc
      denies: the home captain objects to the flying disc
    visitor_accepts:
      from: [52]
      says: the visiting captain accepts the flying disc
      denies: the visiting captain objects to the flying disc
    wears_uniform:
      from: [54]
      says: the player wears a uniform that distinguishes their team
      denies: the player wears nothing that distinguishes their team
    wears_item:
      from: [55]
      says: the player wears the item of equipment in the game
      denies: the player leaves the item of equipment off during the game
    harms_wearer:
      from: [55]
      says: the item of equipment could reasonably harm its wearer
      denies: the item of equipment poses no risk to its wearer
    harms_others:
      from: [55]
      says: the item of equipment could reasonably harm other players
      denies: the item of equipment poses no risk to other players
    impedes_opponent:
      from: [55]
      says: the item of equipment could reasonably impede an opponent's ability to play
      denies: the item of equipment could not impede an opponent's ability to play
    scorer_goals:
      from: [57, 59, 61]
      counts: goal
      min: 1
      max: 15
      name: the scoring team's total
      says: a team has just scored, bringing its total to {}
    opponent_goals:
      from: [59, 61]
      counts: goal
      min: 0
      max: 14
      name: the opposing team's total
      says: the opposing team has {}
    ends_switched:
      from: [63]
      says: the teams switch the end zones that they are defending after the goal
      denies: the teams keep defending the same end zones after the goal
    scorer_pulls:
      from: [64]
      says: the team that scored becomes defence and pulls next
      denies: the team that scored stays on offence and receives the next pull
    players_on_field:
      from: [65]
      counts: player
      min: 3
      max: 9
      name: the number of players the team has on the field
      says: the team puts {} on the field for the point
    has_captain:
      from: [66]
      says: the team has designated a captain
      denies: the team has not designated a captain
    has_spirit_captain:
      from: [66]
      says: the team has designated a spirit captain
      denies: the team has not designated a spirit captain
    moment:
      from: [67]
      choices: {after_goal: 'after a goal, before either team has signalled readiness for the pull', opponent_ready: 'after
          a goal, when only the opposing team has signalled readiness for the pull', own_ready: 'after a goal, when it has
          already signalled readiness for the pull', mid_point: in the middle of a point}
      says: the team wants to substitute players {}
    mixed_game:
      from: [68, 74]
      says: the game is a Mixed game
      denies: the game is not a Mixed game
    ratio:
      from: [68]
      only if: mixed_game
      choices: {alternating: 'an alternating 4:3 personnel ratio', fixed: 'a 4:3 personnel ratio that never alternates', uneven: 'an
          alternating 5:2 personnel ratio', free: no set personnel ratio}
      says: the teams use {}
    first_choice:
      from: [70, 71, 72]
      choices: {receive: to receive the initial pull, throw: to throw the initial pull, end_zone: which end zone it will initially
          defend}
      says: the team with first choice chooses {}
    initial_pull:
      from: [70, 73]
      choices: {threw: threw, received: received}
      says: the team {} the initial pull of the game
    initial_end:
      from: [71, 73]
      choices: {north: north, south: south}
      says: on a field running north to south, the team defended the {} end zone at the start of the game
    matchups_discussed:
      from: [74]
      says: the teams discuss strategies to make personnel match-ups easier to identify
      denies: the teams do not discuss how to make personnel match-ups easier to identify
  rules:
    inadvertent_breach:
      from: [3, 2]
      outcome: inadvertent_breach_handling
      question: How is an inadvertent breach of the rules dealt with?
      is: play resumes as it most likely would have without the breach
      options: [the player at fault is sent off for the rest of the game, the opposing team is awarded a penalty goal, the
          team at fault forfeits the game]
      checked: 1d6b7603d7c0
    captains_discuss:
      from: [4]
      when: breach_deliberate or breach_egregious
      should: captains_settle
      question: Are the captains expected to discuss the breach and determine an appropriate outcome?
      checked: cfd00d14dbad
    know_rules:
      from: [6, 5]
      must: knows_rules and keeps_rules
      checked: bf0d572a72c0
    be_objective:
      from: [7, 5]
      must: objective
      checked: 95801ba525e3
    be_truthful:
      from: [8, 5]
      must: truthful
      checked: eaab5eb91174
    explain_view:
      from: [9, 5]
      must: explains_clearly
      checked: 564011395e75
    allow_speaking:
      from: [10, 5]
      must: lets_speak
      checked: 08a00d2b492d
    listen:
      from: [11, 5]
      must: listens
      checked: 45e89b2e17e8
    be_respectful:
      from: [12, 5]
      must: respectful_words and respectful_body
      checked: c091dc5e14e1
    be_efficient:
      from: [13, 5]
      must: resolves_efficiently
      checked: 37926c1fd70f
    be_consistent:
      from: [14, 5]
      must: consistent_calls
      checked: a5a2c171422f
    significant_calls:
      from: [15, 5]
      must not: makes_call
      unless: affects_outcome or safety_risk
      question: May the player make a call for the breach?
      checked: c7f590ca85be
    competitive_play:
      from: [16]
      should not: sacrifice in [respect, rules, safety, joy]
      checked: 151f4c838d12
    good_spirit:
      from: [17, 18, 19, 20, 21, 22]
      outcome: listed_good_spirit
      question: Is this one of the listed examples of good Spirit?
      when: gesture in [retract, check_in, compliment, introduce, calm]
      is: yes
      otherwise: no
      checked: dd9f263e0f26
    spirit_violations:
      from: [23, 24, 25, 26, 27, 28, 29, 30]
      must not: conduct in [dangerous, aggressive, foul, breach, taunt, intimidate, gloat, retaliate, trick_pass, any_cost]
      checked: 755b910e3168
    teach_team:
      from: [32, 31]
      must: team_teaches
      checked: 461de168c04d
    discipline:
      from: [33, 31]
      when: poor_spirit
      must: team_disciplines
      question: Must the team discipline a team-mate over their Spirit?
      checked: da7fb377cf48
    give_feedback:
      from: [34, 31]
      must: team_feedback
      checked: cd407a435b59
    spirit_stoppage:
      from: [35, 31]
      when: spirit_issues
      must: calls_stoppage
      question: Must the team call a Spirit Stoppage?
      checked: 5cfc1af6d79d
    help_novice:
      from: [36]
      when: novice and not involved_knows_rules
      should: breach_explained
      question: Do the rules call on experienced players to help explain the breach?
      checked: 9a3e5acc1e37
    supervision:
      from: [37]
      outcome: supervision_provided_for
      question: Do the rules provide for this person to supervise the game?
      when: supervisor_experienced and game_players in [beginners, younger]
      is: yes
      otherwise: no
      checked: 8f847ecbc838
    who_discusses:
      from: [38]
      when: directly_involved or best_perspective
      should: discusses_call
      question: Is the player one of those who should discuss the call?
      checked: 3f983ea8117c
    inform_teammate:
      from: [39]
      when: not directly_involved and belief in [wrong_call, foul, violation]
      should: informs_teammate
      checked: f7efde036cfa
    non_players_refrain:
      from: [40, 38]
      when: non_player in [coach, spectator]
      unless: perspective_sought
      should not: non_player_comments
      question: May the non-player give their view on the call?
      checked: 64fb0c536eb2
    who_resolves:
      from: [41]
      outcome: responsible_for_calls
      question: Who is responsible for making and resolving calls?
      is: the players and captains
      options: [the coaches of both teams, the referees and line judges, the tournament organisers]
      checked: 2310a757e116
    return_disc:
      from: [44, 42, 43]
      when: discussion in [disagree_occurred, disagree_likely, unclear_occurred, unclear_likely]
      must: disc_returned
      question: Must the disc be returned to the last non-disputed thrower?
      checked: 7e46f7ac1cae
    field_condition:
      from: [45]
      should: field_flat and not field_obstructed and field_safe
      unused: [1]
      checked: 3a32459e42bb
    part_of_field:
      from: [47, 46, 48]
      outcome: in_playing_field
      question: Is the spot part of the playing field?
      when: spot in [goal_line, central, end_zone]
      is: yes
      otherwise: no
      unused: [2]
      checked: b87b588ab804
    part_of_central_zone:
      from: [48, 46, 47]
      outcome: in_central_zone
      question: Is the spot part of the central zone?
      when: spot in [goal_line, central]
      is: yes
      otherwise: no
      unused: [2]
      checked: 8f12d3574f0f
    brick_mark:
      from: [49]
      amount: brick_distance
      question: How far from its goal line is each brick mark?
      is: end_zone_length
      unit: metres
      unused: [2, 1]
      checked: 5a210503f242
    corner_markers:
      from: [50]
      must: marker_count == 8 markers and markers_bright and markers_flexible
      checked: 325fb3f3a8aa
    clear_surroundings:
      from: [51]
      must not: movable_objects
      unused: [3, 1]
      checked: 1f03e63aab18
    obstruction_call:
      from: [51]
      outcome: may_call_violation
      question: May the player call “Violation” because of the non-player?
      when: play_obstructed and obstacle_distance <= 3 metres and caller in [obstructed, thrower]
      is: yes
      otherwise: no
      unused: [1]
      checked: 63f31b5dc653
    disc_allowed:
      from: [52]
      outcome: may_use_disc
      question: May the disc be used?
      when: home_accepts and visitor_accepts
      is: yes
      otherwise: no
      checked: 44cc90bb6950
    uniform:
      from: [54]
      must: wears_uniform
      checked: 743787b52c0b
    harmful_items:
      from: [55]
      when: harms_wearer or harms_others or impedes_opponent
      must not: wears_item
      question: May the player wear the item of equipment?
      checked: 57146406a59b
    point_ends:
      from: [56]
      outcome: end_of_point
      question: What ends a point?
      is: the scoring of a goal
      options: [a change of possession, the calling of a foul, the throwing of the pull]
      checked: d8bfb06689d7
    win_game:
      from: [57]
      outcome: game_won
      question: Has the team that just scored won the game?
      when: scorer_goals >= 15 goals
      is: yes
      otherwise: no
      checked: f369810c9f10
    half_time:
      from: [59, 58]
      outcome: half_time_occurs
      question: Does half time occur with this goal?
      when: scorer_goals == 8 goals and opponent_goals < 8 goals
      is: yes
      otherwise: no
      unused: [2]
      checked: 6c97c1a212cd
    first_point:
      from: [60]
      outcome: first_point_start
      question: When does the first point of each half start?
      is: when the half starts
      options: [when the pull is caught, when the first pass is completed, when the first call is made]
      checked: 51fbb1744b53
    after_goal:
      from: [62, 61, 57, 59]
      outcome: what_follows_goal
      question: What happens after this goal?
      tiers:
      - {when: scorer_goals >= 15 goals, is: the game is finished}
      - {when: scorer_goals == 8 goals and opponent_goals < 8 goals, is: half time occurs}
      - {is: the next point starts immediately}
      checked: c4378cc673db
    switch_ends:
      from: [63, 61, 57, 59]
      when: scorer_goals < 15 goals
      unless: scorer_goals == 8 goals and opponent_goals < 8 goals
      must: ends_switched
      checked: 616ece58d843
    scorer_pulls_next:
      from: [64, 61, 57, 59]
      when: scorer_goals < 15 goals
      unless: scorer_goals == 8 goals and opponent_goals < 8 goals
      must: scorer_pulls
      checked: 126afdb36b1e
    team_size:
      from: [65]
      must: players_on_field >= 5 players and players_on_field <= 7 players
      checked: 2ed53a5ca53e
    designate_captains:
      from: [66]
      must: has_captain and has_spirit_captain
      checked: 343c67ed1546
    substitutions:
      from: [67]
      outcome: may_substitute_freely
      question: May the team make unlimited substitutions at this moment?
      when: moment in [after_goal, opponent_ready]
      is: yes
      otherwise: no
      checked: f1d0783a5d6e
    mixed_ratio:
      from: [68]
      when: mixed_game
      should: ratio is alternating
      unused: [4, 3]
      checked: e6a0428af678
    remaining_choice:
      from: [72, 69, 70, 71]
      outcome: other_team_choice
      question: What does the other team get to choose?
      tiers:
      - {when: 'first_choice in [receive, throw]', is: which end zone to defend}
      - {is: whether to receive or throw the pull}
      unused: [2]
      checked: 443c926859b0
    second_half_pull:
      from: [73, 69, 70, 71, 72]
      outcome: second_half_role
      question: Does the team throw or receive the pull at the start of the second half?
      tiers:
      - {when: initial_pull is threw, is: it receives the pull}
      - {is: it throws the pull}
      unused: [2]
      checked: 901f2918e0c3
    second_half_end:
      from: [73, 69, 70, 71, 72]
      outcome: second_half_end_zone
      question: Which end zone does the team defend at the start of the second half?
      tiers:
      - {when: initial_end is north, is: the south end zone}
      - {is: the north end zone}
      unused: [2]
      checked: 2736af8390bb
    mixed_matchups:
      from: [74]
      when: mixed_game
      should: matchups_discussed
      question: Do the rules call on the teams to discuss strategies for making personnel match-ups easier to identify?
      checked: 97cd12eb2b5d
  other:
  - from: [1]
    kind: background
    why: describes the sport and its guiding principle
  - from: [53]
    kind: background
    why: mentions an optional list of recommended discs that decides no case
- model: large-language-model
  provisions:
  - {id: 7.1, key: cc66c7932b1b03d7, first: 1, ends: 0-98}
  - {id: 7.1.1, key: b3d37569f4f91ec2, first: 2, ends: 0-51}
  - {id: 7.2, key: 4b6738d78fdcea08, first: 3, ends: 0-122}
  - {id: 7.3, key: 3ca628847564c6ec, first: 4, ends: 0-153}
  - {id: 7.4, key: 162493d1f45c2d65, first: 5, ends: 0-126}
  - {id: 7.5, key: 0968f59308563db0, first: 6, ends: 0-91 91-155}
  - {id: 7.5.1, key: 3b9ec28bc783db90, first: 8, ends: 0-172}
  - {id: 7.5.2, key: db01f157aa027ccd, first: 9, ends: 0-132}
  - {id: 7.6, key: 51a526a5cf308635, first: 10, ends: 0-58}
  - {id: 7.7, key: c00525aa71a5cb15, first: 11, ends: 0-119}
  - {id: 7.8, key: d09e3e2ec15e3a7d, first: 12, ends: 0-171}
  - {id: 7.9, key: 1286ce9f1afcd04d, first: 13, ends: 0-212}
  - {id: 7.10, key: 2830fe37f1fedebd, first: 14, ends: 0-168}
  - {id: 7.11, key: 863e4842b90c4ccb, first: 15, ends: 0-260}
  - {id: 7.11.1, key: 6c81ba80d6b145e5, first: 16, ends: 0-186}
  - {id: 7.12, key: a5800c23f91a0b9e, first: 17, ends: 0-319 319-410}
  - {id: 8.1, key: 2683f149afc7f295, first: 19, ends: 0-37}
  - {id: 8.1.1, key: da1f84944619a37a, first: 20, ends: 0-45}
  - {id: 8.1.2, key: 3369b413da90d3da, first: 21, ends: 0-96}
  - {id: 8.1.3, key: e103575245150de5, first: 22, ends: 0-72}
  - {id: 8.1.4, key: 42f87aa8b805e8cc, first: 23, ends: 0-73}
  - {id: 8.1.5, key: 17c6b47b7b157bb7, first: 24, ends: 0-64}
  - {id: 8.2, key: 4b78f2195b698335, first: 25, ends: 0-26}
  - {id: 8.3, key: e14216a292203b85, first: 26, ends: 0-73}
  - {id: 8.4, key: 04110943ba985400, first: 27, ends: 0-73}
  - {id: 8.4.1, key: 9499bd60ab2c93bc, first: 28, ends: 0-166}
  - {id: 8.5, key: 73e4622c364a6a52, first: 29, ends: 0-126}
  - {id: 8.5.1, key: deb155af47a8e14f, first: 30, ends: 0-151}
  - {id: 8.5.1.1, key: 71464afce56a31a5, first: 31, ends: 0-59}
  - {id: 8.5.1.2, key: 24c221696f978975, first: 32, ends: 0-57}
  - {id: 8.5.2, key: a4c104009d38326f, first: 33, ends: 0-129}
  - {id: 8.5.2.1, key: 9ce00a585ca015b9, first: 34, ends: 0-114}
  - {id: 8.5.3, key: 2c2d76588d32fe5f, first: 35, ends: 0-108}
  - {id: 8.5.4, key: b6b9dff2b9bdbb47, first: 36, ends: 0-111}
  - {id: 9.1, key: c477f8b9dc8ce7e7, first: 37, ends: 0-179}
  - {id: 9.2, key: 897ac8dfbde4e898, first: 38, ends: 0-51}
  - {id: 9.3, key: 9961ba94d734904b, first: 39, ends: 0-48}
  - {id: 9.3.1, key: f110afc2f9422ee1, first: 40, ends: 0-56}
  - {id: 9.3.2, key: bdd00be2e6bec60a, first: 41, ends: 0-105}
  - {id: 9.3.3, key: 957300259c74060f, first: 42, ends: 0-46}
  - {id: 9.4, key: f9690187d76d8c3a, first: 43, ends: 0-138}
  - {id: 9.5, key: 9431d8fa82f216fa, first: 44, ends: 0-52}
  - {id: 9.5.1, key: 64cb01e4de7bc4cb, first: 45, ends: 0-73}
  - {id: 9.5.2, key: bff0bc7d8df8af43, first: 46, ends: 0-71}
  - {id: 9.5.3, key: cdc746c6bec56771, first: 47, ends: 0-66}
  - {id: 9.5.4, key: 7543daab8883dda1, first: 48, ends: 0-88}
  - {id: 9.5.5, key: 7f3d0ee5c7fa8fce, first: 49, ends: 0-72 72-80}
  - {id: 9.5.5.1, key: ec1c76a012340626, first: 51, ends: 0-163}
  - {id: 9.5.5.2, key: 2ee977d92baf8db3, first: 52, ends: 0-127}
  - {id: 9.6, key: 4089386695687201, first: 53, ends: 0-94}
  - {id: 9.6.1, key: 05498bb1cfa07470, first: 54, ends: 0-147}
  - {id: 10.1, key: 721518405043ed2a, first: 55, ends: 0-240, context: yes}
  - {id: 13.4.1, key: ab93d8594c853e26, first: 56, ends: 0-242, context: yes}
  - {id: 16.3.2, key: c57d8484e115b2c8, first: 57, ends: 0-127, context: yes}
  - {id: 18.1.1, key: e1e768a0ebc213b0, first: 58, ends: 0-38, context: yes}
  - {id: 20.3.6, key: c2462f26e811ba00, first: 59, ends: 0-112, context: yes}
  variables:
    moment:
      from: [1]
      choices: {game_start: at the start of the game, half_time: after half-time, score: after a score, turnover: after a
          turnover in the middle of a point, foul: after a foul call in the middle of a point}
      says: play is about to commence {}
    dawdles:
      from: [2]
      says: the team holds up its preparation for the pull for several minutes for no reason
      denies: the team prepares for the pull straight away
    puller_hand:
      from: [3]
      says: the puller has raised a hand above their head
      denies: the puller has not raised a hand
    offence_hand:
      from: [3]
      says: a player on offence has raised a hand above their head
      denies: no player on offence has raised a hand
    foot_on_line:
      from: [4, 6]
      says: from signalling readiness until the release of the pull, every offensive player stands with one foot on their
        defending goal line
      denies: after signalling readiness and before the release of the pull, an offensive player stands with neither foot
        on their defending goal line
    swap_places:
      from: [4, 6]
      says: two offensive players swap places after signalling readiness and before the release of the pull
      denies: the offensive players keep their locations relative to one another from signalling readiness until the release
        of the pull
    feet_behind:
      from: [5, 6]
      says: from signalling readiness until the release of the pull, all defensive players keep their feet entirely behind
        the vertical plane of the goal line
      denies: after signalling readiness and before the release of the pull, a defensive player puts a foot through the vertical
        plane of the goal line
    offence_touched:
      from: [7, 11]
      says: an offensive player has already touched the pulled disc
      denies: no offensive player has touched the pulled disc yet
    offside_called:
      from: [9]
      says: the offence has called offside on the pull
      denies: the offence has made no call on the pull
    lets_land:
      from: [9]
      says: the offence lets the pull hit the ground untouched
      denies: the offence touches the pull before it hits the ground
    pull_released:
      from: [4, 5, 10]
      says: both teams have signalled readiness and the pull has been released
      denies: both teams have signalled readiness but the pull has not been released yet
    pull_landed:
      from: [11]
      says: the pulled disc has hit the ground
      denies: the pulled disc has not hit the ground yet
    defender_touches:
      from: [11]
      says: a defensive player now touches the pulled disc
      denies: the defensive players leave the pulled disc alone
    touched_in_air:
      from: [12]
      says: an offensive player touches the pull before it hits the ground
      denies: the pull hits the ground before any offensive player touches it
    catch_held:
      from: [12]
      only if: touched_in_air
      says: the offence goes on to catch the disc and establish possession
      denies: the disc then falls to the ground without the offence establishing possession
    pull_result:
      from: [13, 14, 15, 16, 17]
      choices: {caught: 'is caught by an offensive player, who establishes possession', stays_in: lands untouched on the playing
          field and never becomes out-of-bounds, rolls_out: lands on the playing field and then rolls out-of-bounds without
          contacting an offensive player, deflected_out: 'lands on the playing field, then contacts an offensive player and
          rolls out-of-bounds', lands_out: lands in the out-of-bounds area without first touching the playing field or an
          offensive player}
      says: the pull {}
    crossed_at_end_zone:
      from: [15, 16]
      only if: pull_result in [rolls_out, deflected_out]
      says: the disc first crosses the perimeter line at the offence's defending end zone
      denies: the disc first crosses the perimeter line alongside the central zone
    signal_time:
      from: [17]
      choices: {before: before the disc is picked up, after: only after the disc has been picked up}
      says: the offence indicates that it is taking the brick option {}
    brick_gesture:
      from: [18]
      choices: {thrower_arm: the intended thrower fully extending one arm overhead, teammate_arm: an offensive player other
          than the thrower fully extending one arm overhead, pointing: an offensive player pointing at the brick mark at waist
          height, clapping: an offensive player clapping in front of their chest}
      says: the only gesture made for the brick option is {}
    calls_brick:
      from: [18]
      says: the player signalling the brick option calls “brick”
      denies: the player signalling the brick option says nothing
    phase:
      from: [19, 20, 21, 22, 23, 25, 26, 40]
      choices: {before_pull: the point has started and the pull has not yet been released, carrying: the disc is being carried
          to the pivot location after a turnover and no pivot point has been established yet, stopped: a call has stopped
          play and the disc has not yet been checked in, on_ground: a pass has hit the ground and the team now on offence
          has not yet established possession, pivot_set: the thrower has established a pivot point after a turnover and nothing
          has stopped play since, pass_caught: the thrower has just caught a teammate's pass in the central zone and nothing
          has stopped play}
      says: at this moment {}
    alters_position:
      from: [28]
      says: a player trying to stop a rolling disc knocks it a long way from where they contacted it
      denies: a player trying to stop a rolling disc stops it right where they contacted it
    retrieval_after:
      from: [29, 30, 33]
      choices: {turnover: a turnover, pull: the pull}
      says: the offence has to retrieve the disc after {}
    pace:
      from: [29, 33]
      choices: {slow: slower than walking pace, walk: at walking pace, run: at a run}
      says: the offensive player retrieving the disc moves {}
    goes_directly:
      from: [29, 33]
      says: the offensive player goes directly to retrieve the disc and establish a pivot point
      denies: the offensive player takes a detour before retrieving the disc and establishing a pivot point
    disc_rest:
      from: [30, 31, 32, 33]
      choices: {central: in the central zone without having become out-of-bounds, end_zone: in an end zone without having
          become out-of-bounds, out: out-of-bounds}
      says: the disc has come to rest {}
    pivot_seconds:
      from: [30, 31, 32, 33]
      unit: seconds
      type: integer
      min: 3
      max: 30
      name: the time from the disc coming to rest until the pivot point is established
      says: the thrower takes {} from the disc coming to rest to establish a pivot point
    delays_after_warning:
      from: [34]
      only if: phase in [carrying, on_ground]
      says: the defence has given a “Delay of Game” warning and the offence still moves slower than walking pace to put the
        disc into play
      denies: the defence has given no warning for delay
    obstructs:
      from: [35]
      choices: {pickup: into the way of the offensive player who is trying to take possession of the disc, pivot: into the
          way of the thrower who is trying to establish a pivot point, clear: into position while keeping out of the way of
          the offence}
      says: a defender moves {}
    says_stalling:
      from: [37]
      says: the marker announces “Stalling” before starting to count
      denies: the marker starts counting without announcing “Stalling”
    count_interval:
      from: [37]
      unit: seconds
      min: 0.5
      max: 1.6
      step: 0.1
      name: the interval between the start of each number in the stall count
      says: the marker leaves {} between the start of each number in the stall count
    count_clear:
      from: [38]
      says: the marker gives the stall count so that the thrower can clearly make it out
      denies: the marker mumbles the stall count so that the thrower cannot make it out
    marker_distance:
      from: [41]
      unit: metres
      min: 1
      max: 6
      step: 0.5
      name: the marker's distance from the pivot location
      says: the marker is {} from the pivot location
    defender_misplaced:
      from: [42]
      says: one of the defenders is standing in a position that the marking rules forbid
      denies: no defender is standing in a position that the marking rules forbid
    farthest_distance:
      from: [43]
      unit: metres
      min: 1
      max: 6
      step: 0.5
      name: the marker's greatest distance from the pivot point during the stall count
      says: the farthest the marker gets from the thrower's pivot point during the stall count is {}
    marker_changed:
      from: [43]
      says: a different player becomes the marker during the stall count
      denies: the same player remains the marker throughout the stall count
    stoppage:
      from: [44, 45, 46, 47, 48, 49, 52]
      choices: {defence_breach: an accepted foul by the defence, offence_breach: an accepted foul by the offence, contested_stall: a
          contested stall-out, continuation: 'a call after which play continued without a goal, the affected players making
          up their positional disadvantage under rule 16.3.2', pick: 'a “pick” call, with the thrower still holding the disc',
        contested_foul: 'a contested foul, with the thrower still holding the disc', check_violation: a violation related
          to the check}
      says: play is being restarted after {}
    last_count:
      from: [54]
      type: integer
      min: 1
      max: 9
      only if: stoppage in [defence_breach, offence_breach, continuation, pick, contested_foul]
      name: the last agreed number fully uttered before the call
      says: the last agreed number of the stall count fully uttered before the call was {}
    prior_count:
      from: [52]
      type: integer
      min: 1
      max: 9
      only if: stoppage is check_violation
      name: the count determined before the check violation
      says: before the violation it had been determined that the stall count would resume at {}
  rules:
    starts_with_pull:
      from: [1]
      outcome: starts_with_pull
      question: Does play commence with a pull?
      when: moment in [game_start, half_time, score]
      is: yes
      otherwise: no
      checked: b1cc059bbdc1
    who_pulls:
      from: [1]
      outcome: who_pulls
      question: Who throws the pull?
      is: the defence
      options: [the offence, a neutral official]
      checked: b3956ff96fdb
    prepare_promptly:
      from: [2]
      must not: dawdles
      checked: f15b8a5c5ff8
    may_pull:
      from: [3]
      outcome: may_pull
      question: May the pull be made now?
      when: puller_hand and offence_hand
      is: yes
      otherwise: no
      checked: 0a85a851f342
    offence_lineup:
      from: [4]
      must: foot_on_line and not swap_places
      checked: d3dd167a0563
    defence_lineup:
      from: [5]
      must: feet_behind
      checked: 3f669b7bb98f
    call_false_start:
      from: [6, 7, 4]
      outcome: may_call_false_start
      question: May the defence call a false start now?
      when: not foot_on_line or swap_places
      unless: offence_touched
      is: yes
      otherwise: no
      unused: [7.3, 7.4, 7.8]
      checked: 47ee40d2f985
    call_offside:
      from: [6, 7, 5]
      outcome: may_call_offside
      question: May the offence call offside now?
      when: not feet_behind
      unless: offence_touched
      is: yes
      otherwise: no
      unused: [7.3, 7.4, 7.8]
      checked: 1d98b1da80cb
    false_start_restart:
      from: [8]
      outcome: false_start_restart
      question: After the defence calls a false start on the pull and the thrower establishes a pivot point, how does play
        restart?
      is: as if a time-out had been called at that location
      options: [as if a turnover had occurred at that location, 'as if the point had not begun, with a new pull']
      unused: [7.9, 7.10, 7.11, 7.12]
      checked: ea326dd5aefa
    offside_let_land:
      from: [9]
      when: offside_called
      must: lets_land
      question: Must the offence let the pull hit the ground untouched?
      checked: 1631e8b7cdf7
    offside_restart:
      from: [9]
      outcome: offside_restart
      question: After the offence calls offside and lets the pull hit the ground untouched, how does play resume?
      is: as if a brick had been called, with no check required
      options: ['as if a brick had been called, with a check required', 'as if the point had not begun, with a new pull']
      checked: c92ffd2f6cee
    move_after_pull:
      from: [10, 4, 5]
      outcome: may_move_freely
      question: May all players now move in any direction?
      when: pull_released
      is: yes
      otherwise: no
      checked: a522e68286e5
    defence_hands_off:
      from: [11]
      must not: defender_touches
      unless: offence_touched or pull_landed
      question: May a defensive player touch the pulled disc now?
      checked: 79bd4bfb351b
    dropped_pull:
      from: [12]
      outcome: dropped_pull
      question: Is this a turnover by “dropped pull”?
      when: touched_in_air and not catch_held
      is: yes
      otherwise: no
      checked: 259064f77558
    pivot_after_pull:
      from: [13, 14, 15, 16, 17]
      outcome: pivot_after_pull
      question: Where is the pivot point to be established?
      tiers:
      - {when: pull_result is caught, is: at the spot on the playing field nearest to where possession was established}
      - {when: pull_result is stays_in, is: where the disc stops}
      - {when: pull_result is rolls_out and crossed_at_end_zone, is: at the spot in the central zone nearest to where the
          disc first crossed the perimeter line}
      - {when: 'pull_result in [rolls_out, deflected_out]', is: where the disc first crossed the perimeter line}
      - {is: at either the brick mark closest to the offence's defending end zone or the central zone spot closest to where
          the disc went out}
      unused: [11.8]
      checked: 970098e6068e
    brick_signal:
      from: [17, 18]
      when: pull_result is lands_out
      must: signal_time is before and brick_gesture in [thrower_arm, teammate_arm]
      unused: [11.8]
      checked: 8eb0ccea353d
    brick_call:
      from: [18, 17]
      should: calls_brick
      unused: [11.8]
      checked: 588ebb6a0824
    play_state:
      from: [19, 20, 21, 22, 23, 25]
      outcome: play_state
      question: Is play live or dead?
      when: phase in [before_pull, carrying, stopped, on_ground]
      is: dead
      otherwise: live
      checked: 41eb88258989
    turnover_possible:
      from: [19, 20, 21, 22, 23, 25]
      outcome: turnover_possible
      question: Is a turnover possible at this moment?
      when: phase in [pivot_set, pass_caught]
      is: yes
      otherwise: no
      checked: c246fa13a2ed
    move_in_dead_play:
      from: [24]
      outcome: movement_in_dead_play
      question: Unless a rule specifies otherwise, who is allowed to move during dead play?
      is: all players
      options: [only offensive players, only defensive players, no players]
      checked: e74415ac056e
    no_dead_transfer:
      from: [26, 19, 20, 21, 22, 23, 25]
      outcome: transfer_barred
      question: Does the state of play bar a thrower from transferring possession of the disc to another player at this moment?
      when: phase in [before_pull, carrying, stopped, on_ground]
      is: yes
      otherwise: no
      checked: 21fcb7310491
    stop_rolling_disc:
      from: [27]
      outcome: who_may_stop_disc
      question: Who may attempt to stop a disc from rolling or sliding after it has hit the ground?
      is: any player
      options: [only an offensive player, only a defensive player, no player]
      checked: ca04735405be
    altered_position:
      from: [28, 27]
      outcome: may_request_contact_spot
      question: Does this entitle the opposition to request that the pivot point be established where the disc was contacted?
      when: alters_position
      is: yes
      otherwise: no
      checked: 385bd8c7ab86
    retrieve_disc:
      from: [29]
      must: pace in [walk, run] and goes_directly
      checked: 5b2b83da4d7a
    pivot_time_central:
      from: [31, 30]
      when: retrieval_after is turnover and disc_rest is central
      must: pivot_seconds <= 10 seconds
      unused: [8.5]
      checked: a06fb7259cda
    pivot_time_end_zone:
      from: [32, 30]
      when: retrieval_after is turnover and disc_rest is end_zone
      must: pivot_seconds <= 20 seconds
      unused: [8.5]
      checked: 8d269c631f01
    delay_warning:
      from: [33, 29, 30, 31, 32]
      outcome: may_warn_for_delay
      question: May the defence give a warning or call a “Violation” for the offence's delay?
      when: pace is slow or not goes_directly or (retrieval_after is turnover and ((disc_rest is central and pivot_seconds
        > 10 seconds) or (disc_rest is end_zone and pivot_seconds > 20 seconds)))
      is: yes
      otherwise: no
      unused: [8.5, 8.5.1, 5.1]
      checked: fb1f0ada987b
    no_obstruction:
      from: [35]
      must not: obstructs in [pickup, pivot]
      checked: 53df4d4f22b4
    disputed_pivot:
      from: [36]
      outcome: disputed_pivot
      question: Which location is used if players cannot agree on the correct pivot location?
      is: the midpoint between the two proposed locations
      options: [the location proposed by the offence, the location proposed by the defence]
      checked: f96617447ff5
    stall_manner:
      from: [37]
      must: says_stalling and count_interval >= 1 second
      unused: [10]
      checked: d281786d6fb9
    stall_range:
      from: [37]
      outcome: stall_range
      question: How does the marker count after announcing “Stalling”?
      is: from one to ten
      options: [from ten down to one, from one to six, from zero to nine]
      unused: [1, 10]
      checked: f2b957033b20
    stall_clear:
      from: [38]
      must: count_clear
      checked: fba46bce4c01
    may_stall:
      from: [39, 40, 41, 42, 34, 29, 19, 20, 21, 22, 23, 25]
      outcome: may_stall
      question: May the marker start a stall count now?
      when: (phase in [pivot_set, pass_caught] or (phase in [carrying, on_ground] and delays_after_warning)) and marker_distance
        <= 3 metres and not defender_misplaced
      is: yes
      otherwise: no
      unused: [18.1, 8.5, 8.5.1, 9.3.1]
      checked: b446b5977912
    stall_reset:
      from: [43, 41]
      outcome: stall_must_reset
      question: Must the stall count be restarted at “Stalling one”?
      when: farthest_distance > 3 metres or marker_changed
      is: yes
      otherwise: no
      unused: [1]
      checked: 9de502c46895
    stall_resumption:
      from: [44, 45, 46, 47, 48, 49, 50, 52, 53, 54, 57]
      amount: resumed_count
      question: At what number does the stall count resume?
      tiers:
      - {when: stoppage is check_violation, is: prior_count}
      - {when: 'stoppage in [defence_breach, continuation]', is: 1}
      - {when: stoppage is offence_breach, is: 'min(last_count + 1, 9)'}
      - {when: stoppage is contested_stall, is: 8}
      - {is: 'min(last_count + 1, 6)'}
      unused: [16.3.2, 10, 9.5.2, 9.5.4, 20.3.6]
      checked: af4f42286ab0
    two_calls:
      from: [51, 44, 50]
      outcome: deciding_call
      question: When there is a call involving the thrower and a separate receiving breach, and the disc is returned to the
        thrower, what is the resumed stall count based on?
      is: the outcome of the call involving the thrower
      options: [the outcome of the receiving breach, the outcome of whichever call was made last, the outcome of whichever
          call gives the lower count]
      checked: 709a8bb5ae52
- model: large-language-model
  provisions:
  - {id: 9.5.5.2, key: 2ee977d92baf8db3, first: 1, ends: 0-127, context: yes}
  - {id: 10.1, key: 721518405043ed2a, first: 2, ends: 0-240}
  - {id: 10.2, key: 7fe0ef51085cf745, first: 3, ends: 0-58 58-84}
  - {id: 10.2.1, key: 905391223400826b, first: 5, ends: 0-91}
  - {id: 10.2.2, key: e0b04e3ac2efe62f, first: 6, ends: 0-35}
  - {id: 10.2.2.1, key: 8111cbf51e70e5b1, first: 7, ends: 0-141}
  - {id: 10.2.2.2, key: 4a66d376daf02bf3, first: 8, ends: 0-128}
  - {id: 10.2.2.3, key: 4d9717d297695751, first: 9, ends: 0-9 9-134}
  - {id: 10.2.3, key: a124ffa4547e3ade, first: 11, ends: 0-68}
  - {id: 10.3, key: 88551f3c1e3f7d30, first: 12, ends: 0-117}
  - {id: 10.4, key: 75181c56caa394d7, first: 13, ends: 0-136}
  - {id: 10.5, key: 59536f51fea33c34, first: 14, ends: 0-281}
  - {id: 10.6, key: 557ddd0377b79a65, first: 15, ends: 0-24}
  - {id: 10.6.1, key: 8c9442b0c25d231b, first: 16, ends: 0-25}
  - {id: 10.6.1.1, key: 7c2a9a5df0d363dd, first: 17, ends: 0-58}
  - {id: 10.6.1.2, key: 31ba684f119c56d7, first: 18, ends: 0-89}
  - {id: 10.6.2, key: e1e0c859ce56cd05, first: 19, ends: 0-69}
  - {id: 10.7, key: 123301a5d16a6d73, first: 20, ends: 0-54}
  - {id: 10.7.1, key: 3cb6e7c896eeec8e, first: 21, ends: 0-50}
  - {id: 10.7.2, key: 49b82e7153b53e67, first: 22, ends: 0-66}
  - {id: 10.7.3, key: 803cf6519ebe7577, first: 23, ends: 0-37}
  - {id: 10.7.4, key: 17bd97ec21ca0b1f, first: 24, ends: 0-31}
  - {id: 10.7.5, key: 99002e227c4f8845, first: 25, ends: 0-141}
  - {id: 11.1, key: bfc008edd0724b93, first: 26, ends: 0-141}
  - {id: 11.2, key: 37ecb6c8ae93856a, first: 27, ends: 0-87 87-147}
  - {id: 11.3, key: 0ae217f8510fac50, first: 29, ends: 0-50}
  - {id: 11.3.1, key: 4fc210f1ca161781, first: 30, ends: 0-118}
  - {id: 11.3.2, key: 37cb257d48b83b14, first: 31, ends: 0-172}
  - {id: 11.3.2.1, key: 992a8d166d70cffd, first: 32, ends: 0-140}
  - {id: 11.3.3, key: 071831e454e52c9e, first: 33, ends: 0-78}
  - {id: 11.3.4, key: 858c36de08ecc2fb, first: 34, ends: 0-84}
  - {id: 11.4, key: 11e5b6a0fe973ec7, first: 35, ends: 0-71}
  - {id: 11.4.1, key: c6042209080abeb0, first: 36, ends: 0-68}
  - {id: 11.4.2, key: 9328f420a34efb36, first: 37, ends: 0-113}
  - {id: 11.5, key: 36eae9b32f179b3f, first: 38, ends: 0-58}
  - {id: 11.6, key: c1ffff98fac22aad, first: 39, ends: 0-105 105-302}
  - {id: 11.7, key: 70910447333b8351, first: 41, ends: 0-110}
  - {id: 11.8, key: bf729c1fcf302659, first: 42, ends: 0-122}
  - {id: 11.8.1, key: a63c505dee52b800, first: 43, ends: 0-36}
  - {id: 11.8.2, key: dd74a1ac20502752, first: 44, ends: 0-29}
  - {id: 11.9, key: 1fad2e1211ac4e92, first: 45, ends: 0-165}
  - {id: 12.1, key: b5764419b8572950, first: 46, ends: 0-79 79-132}
  - {id: 12.1.1, key: 2f121180bb8a10b0, first: 48, ends: 0-198}
  - {id: 12.2, key: aacb876a1091705f, first: 49, ends: 0-56}
  - {id: 12.3, key: 9ab313d9580277d6, first: 50, ends: 0-85}
  - {id: 12.4, key: e89221fae20c5d3a, first: 51, ends: 0-102}
  - {id: 12.5, key: 94946bbb46959a96, first: 52, ends: 0-81 81-195}
  - {id: 12.5.1, key: 191ce382fc39d8e3, first: 54, ends: 0-126}
  - {id: 12.6, key: 97c92e0696c7870a, first: 55, ends: 0-123 123-255}
  - {id: 12.6.1, key: 47da0680cc8df8b4, first: 57, ends: 0-77}
  - {id: 12.6.2, key: ad95f015d363985d, first: 58, ends: 0-120}
  - {id: 12.6.3, key: 430cf49f152814e1, first: 59, ends: 0-222}
  - {id: 12.7, key: 67c867c83d97da8e, first: 60, ends: 0-53}
  - {id: 12.7.1, key: dec809f863a43bfb, first: 61, ends: 0-131}
  - {id: 12.7.2, key: 4d0c58056c05b2f4, first: 62, ends: 0-162}
  - {id: 12.7.3, key: abd88e4b81d36db2, first: 63, ends: 0-142}
  - {id: 12.8, key: c6e78eb2a74476fa, first: 64, ends: 0-80 80-133}
  - {id: 12.9, key: 99b86b7806bec9f3, first: 66, ends: 0-78}
  - {id: 12.10, key: a60fcb4d7321d05f, first: 67, ends: 0-113}
  - {id: 13.8, key: 87446c45f2b742a5, first: 68, ends: 0-219 219-296, context: yes}
  - {id: 14.1.2, key: 304aef7c4a4272a2, first: 70, ends: 0-125, context: yes}
  - {id: 16.3, key: a9ee2b8e19610bdb, first: 71, ends: 0-161, context: yes}
  variables:
    stop_reason:
      from: [2, 3]
      choices: {foul: for a foul call during a point, violation: for a violation call during a point, contested_turnover: for
          a contested turnover, specified_turnover: for a specified turnover, contested_goal: for a contested goal, stoppage: for
          a stoppage called during a point, discussion: for a discussion during a point, timeout: 'for a time-out during a
          point, which has now been completed', goal: because an uncontested goal ended the point}
      says: play has stopped {}
    restarts_with_check:
      from: [2]
      says: the players restart play as quickly as possible with a check
      denies: the players restart play without a check
    delay_purpose:
      from: [2, 12]
      choices: {call: to discuss the call, equipment: to fix faulty equipment, tactics: to talk about tactics, drink: to have
          a drink, rest: to catch their breath}
      says: during a stoppage of play, a player wants to hold up the check briefly {}
    pass_thrown:
      from: [5, 6]
      says: a pass was thrown before play stopped
      denies: play stopped before any pass was thrown
    pass_result:
      from: [7, 8, 9, 10]
      only if: pass_thrown
      choices: {returned: the disc is returned to the thrower, stands: the result of the play stands, breach: a player other
          than the thrower gains possession as a result of an accepted breach}
      says: once the call is resolved, {}
    call_before_release:
      from: [7]
      only if: pass_thrown
      says: the call was made before the thrower released the pass
      denies: the call was made after the thrower released the pass
    checked_in:
      from: [11]
      says: the disc has been checked in
      denies: the disc has not yet been checked in
    leaves_location:
      from: [11]
      says: the player moves away from the location they returned to after the call
      denies: the player stays still in the location they returned to after the call
    play_stopped:
      from: [12]
      says: play is already stopped
      denies: play is active
    equipment_faulty:
      from: [12]
      says: the player's equipment is faulty
      denies: there is nothing wrong with the player's equipment
    fix_brief:
      from: [12]
      says: the work on the equipment will take only a brief moment
      denies: the work on the equipment will take a long time
    checker_verified:
      from: [13]
      says: the Team A player checking the disc in first verifies that their own team-mates are ready and in position
      denies: the Team A player checking the disc in does not first verify that their own team-mates are ready and in position
    opponent_verified:
      from: [13, 22]
      says: Team A restarts play after the nearest Team B player has verified that Team B is ready and in position
      denies: Team A restarts play without any verification from the nearest Team B player
    unnecessary_delay:
      from: [14]
      says: Team B has caused an unnecessary delay in checking the disc in
      denies: there has been no unnecessary delay in checking the disc in
    warned:
      from: [14]
      only if: unnecessary_delay
      says: Team A has given a “Delay of Game” warning
      denies: Team A has given no “Delay of Game” warning
    delay_continues:
      from: [14]
      only if: warned
      says: Team B's delay continues after the warning
      denies: Team B stops delaying as soon as it is warned
    team_stationary:
      from: [14, 23]
      says: all Team A players are stationary immediately prior to the check
      denies: a Team A player is moving immediately prior to the check
    team_positioned:
      from: [14, 24]
      says: all Team A players are at the locations they had to return to after the call
      denies: a Team A player is away from the location they had to return to after the call
    thrower_has_disc:
      from: [16, 19]
      says: the thrower has the disc when play is to restart
      denies: the disc is on the ground when play is to restart
    defender_in_reach:
      from: [17, 18]
      only if: thrower_has_disc
      says: a defender is within reach of the thrower
      denies: no defender is within reach of the thrower
    pass_without_check:
      from: [21]
      says: the Team A thrower attempts a pass without anyone having touched the disc in or called “Disc In”
      denies: the Team A thrower attempts no pass until the disc has been checked in by the prescribed touch or call
    check_violation_called:
      from: [25]
      says: a player has called a violation regarding the check
      denies: no player has called a violation regarding the check
    pass_complete:
      from: [25]
      says: the pass thrown after the restart is complete
      denies: the pass thrown after the restart is incomplete
    agree_no_effect:
      from: [25, 71]
      only if: check_violation_called
      says: the players involved from both teams agree that neither the event nor the call affected the outcome
      denies: the players involved do not agree that the outcome was unaffected
    spot:
      from: [26, 27, 28]
      choices: {field: the ground in the middle of the playing field, just_inside: the ground just inside a perimeter line,
        line: a perimeter line, beyond: the ground beyond the perimeter lines, spectator: a spectator standing beside the
          playing field, coach: a non-playing coach who has stepped onto the playing field, bag: a bag lying on the ground
          beyond the perimeter lines, defender: a defensive player standing beyond the perimeter lines}
      says: a player points at {}
    role:
      from: [28, 29, 33]
      choices: {defender: a defensive player, cutter: an offensive player who has not touched the disc, thrower: 'the thrower,
          who took possession on the playing field and has not yet made a pass'}
      says: the player is {}
    stance:
      from: [26, 27, 29, 30, 33, 34]
      choices: {field: standing wholly on the playing field, line: standing with one foot on a perimeter line, beyond: standing
          on the ground beyond a perimeter line, air_from_field: 'in the air beyond a perimeter line, after jumping from the
          playing field', air_from_outside: 'in the air above the playing field, after jumping from the ground beyond a perimeter
          line', field_touching: standing wholly on the playing field while touching a team-mate who stands beyond a perimeter
          line, beyond_touching: standing beyond a perimeter line while touching a team-mate who stands on the playing field}
      says: the player is now {}
    receiver_airborne:
      from: [30, 31, 37]
      says: the offensive receiver catches the disc while airborne
      denies: the offensive receiver catches the disc while standing on the ground
    receiver_ground:
      from: [30, 31, 36]
      choices: {field: wholly on the playing field, line: partly on a perimeter line, beyond: beyond a perimeter line}
      says: at the moment of touching the disc, the offensive receiver's most recent ground contact is {}
    landing:
      from: [31, 37]
      only if: receiver_airborne
      choices: {field: the playing field, line: a perimeter line, beyond: the ground beyond a perimeter line}
      says: on coming down, still holding the disc, the receiver first contacts {}
    carried_out:
      from: [31, 32]
      says: after the catch the receiver contacts the playing field and is then carried by momentum onto the ground beyond
        a perimeter line
      denies: the receiver's momentum carries them no further after the catch
    maintains_catch:
      from: [31]
      says: the receiver maintains the catch until establishing possession
      denies: the receiver drops the disc before establishing possession
    rule_14_3:
      from: [32]
      says: rule 14.3 is in effect on this play
      denies: rule 14.3 is not in effect on this play
    pivots_at_crossing:
      from: [32]
      says: the receiver establishes a pivot point on the playing field where they crossed the perimeter line
      denies: the receiver establishes a pivot point away from the perimeter line
    disc_contact:
      from: [39, 26, 27, 28]
      choices: {field: the ground just inside a perimeter line, line: a perimeter line, beyond: the ground beyond a perimeter
          line, spectator: a spectator, bag: a bag lying on the ground beyond a perimeter line, offence_out: an offensive
          receiver standing beyond a perimeter line, offence_in: an offensive receiver standing wholly on the playing field,
        defender_out: a defensive player standing beyond a perimeter line}
      says: the first thing that the thrown disc contacts is {}
    caught_by:
      from: [40]
      choices: {single_in: 'by a single offensive player, who is in-bounds', single_out: 'by a single offensive player, who
          is out-of-bounds', both_in: simultaneously by two offensive players who are both in-bounds, mixed: simultaneously
          by an in-bounds offensive player and an out-of-bounds offensive player, both_out: simultaneously by two offensive
          players who are both out-of-bounds}
      says: the disc is caught {}
    disc_path:
      from: [42, 43, 44]
      choices: {untouched: flies out over a perimeter line untouched, tipped_inside: 'is tipped by an in-bounds player above
          the middle of the playing field, then flies out over a perimeter line', tipped_outside: 'flies completely out over
          a perimeter line, is tipped there by an in-bounds player, stays outside the line', curved: 'flies out over a perimeter
          line untouched, curves back over the playing field, flies out again'}
      says: the disc {} and then lands out-of-bounds
    disc_lies_out:
      from: [45]
      says: the disc is lying out-of-bounds
      denies: the disc is lying on the playing field
    disc_distance:
      from: [45]
      unit: metres
      min: 1
      max: 10
      name: the distance from the disc to the pivot location
      says: the disc is {} from the pivot location
    nonplayer_retrieved:
      from: [45]
      says: a non-player has retrieved a disc that landed far out-of-bounds
      denies: no non-player has handled the disc
    carry_distance:
      from: [45]
      only if: nonplayer_retrieved
      unit: metres
      min: 1
      max: 8
      name: the distance that the thrower carries the disc to the playing field
      says: the thrower takes the disc from the non-player and carries it the last {} to the playing field
    spinning:
      from: [46]
      says: the disc is still spinning
      denies: the disc is not spinning
    body_parts:
      from: [46]
      counts: body part
      min: 1
      max: 3
      name: the number of the player's body parts touching the disc
      says: the player is touching the disc with {}
    trapped:
      from: [46]
      says: the disc is trapped between parts of the player's body
      denies: the disc is resting loosely on the player's body
    after_catch:
      from: [48]
      choices: {kept: keeps hold of it throughout the landing, kept_bump: keeps hold of it despite bumping into a team-mate
          and falling to the ground, ground: loses it on hitting the ground at the end of the dive for it, teammate: loses
          it in a collision with a team-mate that is related to the catch, opponent: 'loses it through contact, related to
          the catch, with a legitimately positioned opponent', later: 'lands, comes to a stop in control of it and only later
          drops it while faking a throw'}
      says: the player catches the disc in-bounds and {}
    contacts_established:
      from: [51]
      says: the player runs into an opponent who is in an established position
      denies: the player keeps clear of an opponent who is in an established position
    position_occupied:
      from: [52]
      says: an opposing player occupies the position on the field that the player is heading for
      denies: no opposing player occupies the position on the field that the player is heading for
    initiates_contact:
      from: [53, 55, 56]
      says: the player initiates contact with an opponent while moving into position
      denies: the player initiates no contact while moving into position
    reckless:
      from: [53]
      says: the player is moving in a reckless or dangerously aggressive manner
      denies: the player is moving in a careful and controlled manner
    disc_in_air:
      from: [54]
      says: the disc is in the air
      denies: the disc is in the thrower's hand
    solely_blocking:
      from: [54]
      says: the player moves solely to prevent an opponent from taking an unoccupied path to make a play on the disc
      denies: the player moves in order to make their own play on the disc
    tries_to_avoid:
      from: [55, 56]
      says: the player attempts to stay clear of stationary opponents and of the positions that moving opponents are expected
        to reach
      denies: the player makes no attempt to stay clear of opponents
    jumps:
      from: [58]
      says: the player dives, leaps or jumps away from their position
      denies: the player does not dive, leap or jump away from their position
    certain_no_contact:
      from: [58]
      says: the player is reasonably certain that a dive, leap or jump will not initiate contact with an opponent
      denies: the player is not reasonably certain that a dive, leap or jump can be made without initiating contact with an
        opponent
    certain_first:
      from: [59]
      says: the player is reasonably certain of making a legal play at the disc before an opponent who is moving in a legal
        manner
      denies: the player is not reasonably certain of making a legal play at the disc before an opponent who is moving in
        a legal manner
    adjusts:
      from: [59]
      says: the player adjusts their movements to avoid initiating contact
      denies: the player carries on towards the disc without adjusting their movements
    collision:
      from: [61, 62, 63]
      choices: {receiver_late: the receiver arrived at the point of contact after the defender had already established a legitimate
          position there, defender_late: the defender arrived at the point of contact after the receiver had already established
          a legitimate position there, receiver_swerved: 'the receiver changed course in a way that made contact unavoidable
          with the defender, who was moving in a legal manner', defender_swerved: 'the defender changed course in a way that
          made contact unavoidable with the receiver, who was moving in a legal manner', unclear: it is unclear who arrived
          first or whose movement caused the contact}
      says: a receiver and a defender collide, and {}
    jumper:
      from: [63]
      choices: {receiver: only the receiver, defender: only the defender, neither: neither player}
      says: '{} dived, leaped or jumped away from their position'
    minimizes_contact:
      from: [65]
      says: the players moving towards the same point keep their minor contact to a minimum
      denies: the players moving towards the same point make no effort to reduce their minor contact
    limb_use:
      from: [66]
      choices: {arms_block: extends their arms to obstruct an opponent's movement, leg_block: extends a leg to obstruct an
          opponent's movement, reach: 'extends an arm to reach for the disc, obstructing nobody', tucked: keeps their arms
          and legs close to their body as an opponent runs past}
      says: the player {}
    assists_player:
      from: [67]
      says: the player physically lifts a team-mate towards the disc
      denies: the player gives no physical help to any other player's movement
    uses_object:
      from: [67]
      says: the player uses a cap to help make contact with the disc
      denies: the player uses no equipment or object to make contact with the disc
  assume: [not trapped or body_parts >= 2 body parts, 'not (carried_out and receiver_airborne and landing in [line, beyond])']
  rules:
    restart_check:
      from: [2]
      when: stop_reason in [foul, violation, contested_turnover, specified_turnover, contested_goal, stoppage, discussion,
        timeout]
      must: restarts_with_check
      question: Must play restart with a check?
      checked: 4a3feea56be6
    delay_check:
      from: [2, 12]
      outcome: may_delay_check
      question: May the check be held up for this purpose?
      when: delay_purpose in [call, equipment]
      is: yes
      otherwise: no
      checked: 0b575ab48f70
    return_location:
      from: [5, 3, 4, 6, 7, 8, 9, 10]
      outcome: return_location
      question: To which location must all players return?
      when: stop_reason in [foul, violation]
      tiers:
      - {when: not pass_thrown, is: where they were when the call was made}
      - {when: pass_result is returned and call_before_release, is: where they were when the call was made}
      - {when: pass_result is returned, is: where they were when the pass was released}
      - {when: pass_result is stands, is: where they were when possession was established or the disc hit the ground}
      - {is: where they were when the breach occurred}
      checked: 6158adaaa59d
    stay_stationary:
      from: [11, 3, 4]
      when: not checked_in
      must not: leaves_location
      question: May the player move away from the location they returned to after the call?
      checked: e07442f96419
    fix_equipment:
      from: [12]
      outcome: may_hold_up_for_equipment
      question: May the player hold up the game to work on their equipment?
      when: play_stopped and equipment_faulty and fix_brief
      is: yes
      otherwise: no
      checked: ef8af03361c3
    verify_ready:
      from: [13, 14]
      must: checker_verified and (opponent_verified or (unnecessary_delay and warned and delay_continues and team_stationary
        and team_positioned))
      unused: [10.2]
      checked: c5a3fe4ad60c
    delay_warning:
      from: [14]
      outcome: may_give_delay_warning
      question: Is Team A entitled to give a “Delay of Game” warning?
      when: unnecessary_delay
      is: yes
      otherwise: no
      unused: [10.2]
      checked: 9a989852b484
    check_after_warning:
      from: [14, 13]
      outcome: may_check_without_verification
      question: May Team A check the disc in by calling “Disc In” without verification from Team B?
      when: unnecessary_delay and warned and delay_continues and team_stationary and team_positioned
      is: yes
      otherwise: no
      unused: [10.2]
      checked: fb638cf7ecc4
    check_method:
      from: [15, 16, 17, 18, 19]
      outcome: check_method
      question: How must the disc be checked in?
      tiers:
      - {when: not thrower_has_disc, is: the nearest defender calls “Disc In”}
      - {when: defender_in_reach, is: the defender touches the disc}
      - {is: the thrower touches the disc to the ground and may call “Disc In”}
      checked: 673d332125d7
    check_violation:
      from: [20, 21, 22, 23, 24, 14]
      outcome: may_call_check_violation
      question: May a Team B player call a violation regarding the check?
      when: pass_without_check or not team_stationary or not team_positioned or (not opponent_verified and not (unnecessary_delay
        and warned and delay_continues))
      is: yes
      otherwise: no
      unused: [10.6, 10.2]
      checked: efdc46d574e1
    pass_after_violation:
      from: [25, 20, 71]
      outcome: pass_after_check_violation
      question: What happens to the pass?
      when: check_violation_called
      tiers:
      - {when: agree_no_effect and pass_complete, is: it stands as a complete pass}
      - {when: agree_no_effect, is: it stands as an incomplete pass}
      - {is: it does not count and possession reverts to the thrower}
      unused: [16.3]
      checked: e35d339d8512
    out_area:
      from: [26, 27, 28]
      outcome: is_out_of_bounds_area
      question: Is what the player points at part of the out-of-bounds area?
      when: spot in [line, beyond, spectator, coach, bag]
      is: yes
      otherwise: no
      checked: d921766a4b3c
    player_status:
      from: [29, 26, 27, 28, 30, 33, 34]
      outcome: player_in_bounds
      question: Is the player considered in-bounds?
      when: role in [defender, thrower] or stance in [field, air_from_field, field_touching]
      is: yes
      otherwise: no
      checked: 6f439e746938
    momentum_out:
      from: [31, 26, 30]
      outcome: receiver_still_in_bounds
      question: Is the receiver still considered in-bounds after crossing the perimeter line?
      when: carried_out and receiver_ground is field and (not receiver_airborne or landing is field)
      tiers:
      - {when: maintains_catch, is: yes}
      - {is: no}
      checked: 372ea815af53
    pivot_at_crossing:
      from: [32, 31]
      when: carried_out and maintains_catch and receiver_ground is field
      unless: rule_14_3
      must: pivots_at_crossing
      question: Must the receiver establish a pivot point at a place where they crossed the perimeter line?
      unused: [14.3]
      checked: 46c3dfbeb364
    out_turnover:
      from: [35, 36, 37, 26, 27, 30]
      outcome: out_of_bounds_turnover
      question: Is this an out-of-bounds turnover, with no catch deemed to have occurred?
      when: receiver_ground in [line, beyond] or (receiver_airborne and landing in [line, beyond])
      is: yes
      otherwise: no
      checked: 7314c25565b6
    disc_at_restart:
      from: [38]
      outcome: disc_status_at_restart
      question: What is the status of the disc when play starts or restarts?
      is: it is in-bounds
      options: [it is out-of-bounds until the first pass is thrown, it keeps the status it had when play stopped, it has no
          status until a receiver catches it]
      checked: 437454fe7237
    disc_becomes_out:
      from: [39, 26, 27, 28]
      outcome: disc_becomes_out
      question: Does this contact make the disc out-of-bounds?
      when: disc_contact in [line, beyond, spectator, bag, offence_out]
      is: yes
      otherwise: no
      checked: a7f739d533e8
    caught_disc:
      from: [40]
      outcome: caught_disc_status
      question: What is the status of the disc?
      when: caught_by in [single_out, mixed, both_out]
      is: out-of-bounds
      otherwise: in-bounds
      checked: d524aca0087f
    fly_outside:
      from: [41]
      outcome: disc_flying_outside
      question: What applies when a disc flies outside a perimeter line and returns to the playing field without touching
        anything?
      is: the flight is allowed
      options: [it is a turnover where the disc crossed the line, the pass must be thrown again, it is a violation by the
          thrower]
      checked: 79fe3db52847
    go_outside:
      from: [41]
      outcome: who_may_go_out
      question: Which players may go out-of-bounds to make a play on the disc?
      is: players of either team
      options: [only defensive players, only offensive players, no players at all]
      checked: 99804021497b
    out_location:
      from: [42, 43, 44]
      outcome: place_disc_went_out
      question: Which place counts as where the disc went out-of-bounds?
      when: disc_path is tipped_outside
      is: where the in-bounds player contacted it
      otherwise: where it was last partly or wholly over the playing field
      checked: dc86fa2f3928
    retrieve:
      from: [45]
      outcome: nonplayer_may_retrieve
      question: May a non-player retrieve the disc?
      when: disc_lies_out and disc_distance > 3 metres
      is: yes
      otherwise: no
      checked: eab2dfb29817
    carry_last:
      from: [45]
      when: nonplayer_retrieved
      must: carry_distance >= 3 metres
      checked: 1fd7c4fff06a
    catch:
      from: [46, 47]
      outcome: is_catch
      question: Does this count as a catch?
      when: not spinning and trapped and body_parts >= 2 body parts
      is: yes
      otherwise: no
      checked: 4e6a7d065429
    lost_catch:
      from: [48, 47]
      outcome: possession_deemed_not_occurred
      question: Is possession deemed not to have occurred?
      when: after_catch in [ground, teammate, opponent]
      is: yes
      otherwise: no
      checked: ebd5e110fc39
    becomes_thrower:
      from: [49]
      outcome: who_becomes_thrower
      question: Who becomes the thrower after a player establishes possession of the disc?
      is: the player who established possession
      options: [the team-mate nearest to the disc, any team-mate chosen by the captain, the player who threw the previous
          pass]
      checked: 0f55bdf20ed7
    simultaneous_catch:
      from: [50]
      outcome: simultaneous_catch_result
      question: What happens if an offensive and a defensive player catch the disc simultaneously?
      is: the offence retains possession
      options: [the defence gains possession, whoever holds on longer gains possession, the players flip a disc for possession]
      checked: 96bbdb1f1999
    established_position:
      from: [51]
      must not: contacts_established
      checked: ed58b0165cdb
    occupy_position:
      from: [52, 53, 54]
      outcome: entitled_to_position
      question: Is the player entitled to take that position in this way?
      when: not position_occupied and not initiates_contact and not reckless
      unless: disc_in_air and solely_blocking
      is: yes
      otherwise: no
      checked: 797cb2b771fb
    no_blocking:
      from: [54]
      must not: disc_in_air and solely_blocking
      checked: 4406cb0f1969
    avoid_contact:
      from: [55, 56, 57]
      must: tries_to_avoid and not initiates_contact
      checked: dbadbb775329
    no_excuse:
      from: [57, 55]
      outcome: play_for_disc_excuse
      question: When is “making a play for the disc” a valid excuse for initiating contact with another player?
      is: never
      options: [when the player touches the disc first, when the disc is in the air, when the player is on offence]
      checked: a35e4eeaef31
    before_jumping:
      from: [58]
      when: not certain_no_contact
      must not: jumps
      question: May the player dive, leap or jump away from their position?
      checked: e227d6f7b4b7
    adjust_movement:
      from: [59]
      when: not certain_first
      must: adjusts
      question: Must the player adjust their movements because of doubt about who will reach the disc first?
      checked: 8bfa713ad9e9
    adjusted_result:
      from: [59]
      outcome: result_after_adjusting
      question: A player who is unsure of reaching the disc before a legally moving opponent adjusts their movements to avoid
        initiating contact. What happens to the result of the play?
      is: it still stands
      options: [it is cancelled and the disc returns to the thrower, it is cancelled and the player who adjusted gets the
          disc, it stands only if both teams agree]
      checked: 5e77cfa38c01
    initiator:
      from: [60, 61, 62, 63]
      outcome: contact_initiator
      question: Who is deemed to have initiated the contact?
      unless: collision is unclear and jumper is neither
      tiers:
      - {when: 'collision in [receiver_late, receiver_swerved]', is: the receiver}
      - {when: 'collision in [defender_late, defender_swerved]', is: the defender}
      - {when: collision is unclear and jumper is receiver, is: the receiver}
      - {when: collision is unclear and jumper is defender, is: the defender}
      checked: 50c237fdcbae
    minimize_contact:
      from: [65, 64]
      should: minimizes_contact
      unused: [2]
      checked: 506252820054
    minor_contact:
      from: [65, 64]
      outcome: minor_contact_treatment
      question: How is minor contact treated when players move towards a single point simultaneously?
      is: it is not a foul
      options: [it is a foul by the defender, it is a foul by the offensive player, it is a foul by each player involved]
      unused: [2]
      checked: 5c056dfc3cea
    no_obstruction:
      from: [66]
      must not: limb_use in [arms_block, leg_block]
      checked: 57c6924be52c
    no_assistance:
      from: [67]
      must not: assists_player or uses_object
      checked: 9af186f42a77
- model: large-language-model
  provisions:
  - {id: 9.5.1, key: 64cb01e4de7bc4cb, first: 1, ends: 0-73, context: yes}
  - {id: 9.5.3, key: cdc746c6bec56771, first: 2, ends: 0-66, context: yes}
  - {id: 11.8, key: bf729c1fcf302659, first: 3, ends: 0-122, context: yes}
  - {id: 12.1, key: b5764419b8572950, first: 4, ends: 0-79 79-132, context: yes}
  - {id: 13.1, key: ab317c30afd53cd0, first: 6, ends: 0-73}
  - {id: 13.1.1, key: c8cd8177c60ef6f1, first: 7, ends: 0-80}
  - {id: 13.1.1.1, key: 0e1000821a7206bf, first: 8, ends: 0-131}
  - {id: 13.1.2, key: 00e057357df074fe, first: 9, ends: 0-63}
  - {id: 13.1.3, key: a6c956f5f2117256, first: 10, ends: 0-56}
  - {id: 13.1.4, key: f6050950414c3f89, first: 11, ends: 0-127}
  - {id: 13.2, key: 9c6059f67386ef35, first: 12, ends: 0-102}
  - {id: 13.2.1, key: 2cee13ebabf29165, first: 13, ends: 0-40}
  - {id: 13.2.2, key: 6fa74e4028cf6f2a, first: 14, ends: 0-104}
  - {id: 13.2.3, key: 2cab85c10fa6ac29, first: 15, ends: 0-126}
  - {id: 13.2.4, key: ae39ea67537da7a5, first: 16, ends: 0-80}
  - {id: 13.2.5, key: c84d2e145923ba57, first: 17, ends: 0-113}
  - {id: 13.2.6, key: 1e9683d691e1af66, first: 18, ends: 0-72}
  - {id: 13.2.7, key: 9a5e798d6adc6d14, first: 19, ends: 0-70}
  - {id: 13.3, key: 7de9fcae0fdf80be, first: 20, ends: 0-81 81-141 141-263}
  - {id: 13.4, key: e67b4b5008c24fe8, first: 23, ends: 0-22}
  - {id: 13.4.1, key: ab93d8594c853e26, first: 24, ends: 0-242}
  - {id: 13.4.2, key: 2fadbca7cd03dbad, first: 25, ends: 0-138}
  - {id: 13.4.3, key: 8ded25e91bdf4871, first: 26, ends: 0-121}
  - {id: 13.5, key: 384b8d7f6d098614, first: 27, ends: 0-64 64-71}
  - {id: 13.5.1, key: 07efb67346ec6d4f, first: 29, ends: 0-98}
  - {id: 13.5.2, key: 987293ceaa4fd809, first: 30, ends: 0-97}
  - {id: 13.6, key: 53b05088cb9a7834, first: 31, ends: 0-214}
  - {id: 13.7, key: b9991c628f58a1c0, first: 32, ends: 0-42}
  - {id: 13.7.1, key: ea38b1a8fed95987, first: 33, ends: 0-55}
  - {id: 13.7.2, key: 96742f21f25dd573, first: 34, ends: 0-29}
  - {id: 13.7.3, key: f593b10aa94f0c2c, first: 35, ends: 0-80}
  - {id: 13.7.4, key: 8a81c2006ba634ea, first: 36, ends: 0-58}
  - {id: 13.7.5, key: 5110581fc1e466fa, first: 37, ends: 0-42}
  - {id: 13.8, key: 87446c45f2b742a5, first: 38, ends: 0-219 219-296}
  - {id: 13.9, key: 2cd60c690087bcf4, first: 40, ends: 0-89}
  - {id: 13.10, key: fd500e6551aaf19f, first: 41, ends: 0-122}
  - {id: 13.11.1, key: 997c7b796b5372cc, first: 42, ends: 0-68}
  - {id: 13.11.2, key: 286d3cfaf19a9182, first: 43, ends: 0-87}
  - {id: 13.11.2.1, key: 5f00f8d912088105, first: 44, ends: 0-105}
  - {id: 13.11.3, key: e669e49cb2f839bf, first: 45, ends: 0-145}
  - {id: 13.12, key: 0d703c5a5cdc5a61, first: 46, ends: 0-187}
  - {id: 14.1, key: 0aff3163218dcc2c, first: 47, ends: 0-53}
  - {id: 14.1.1, key: e788a39556ec96fe, first: 48, ends: 0-193}
  - {id: 14.1.2, key: 304aef7c4a4272a2, first: 49, ends: 0-125}
  - {id: 14.2, key: cbb2384af04016a2, first: 50, ends: 0-66 66-192}
  - {id: 14.3, key: 8ac46cc5192dfc53, first: 52, ends: 0-166}
  - {id: 14.4, key: a9137122c6b15b85, first: 53, ends: 0-80}
  - {id: 15.1, key: 985c3ccfdab22b8e, first: 54, ends: 0-77}
  - {id: 15.1.1, key: 51aa74c55b4bc1e7, first: 55, ends: 0-108}
  - {id: 15.2, key: 1f43fa6c27c55b84, first: 56, ends: 0-63 63-88}
  - {id: 15.3, key: bd94e864596ffe04, first: 58, ends: 0-39}
  - {id: 15.4, key: a17a292f38500db3, first: 59, ends: 0-49}
  - {id: 15.5, key: 9e19dbc68e59a25d, first: 60, ends: 0-84}
  - {id: 15.5.1, key: 17eae47ac8ffdefd, first: 61, ends: 0-90}
  - {id: 15.6, key: 6c57d3883e18e46d, first: 62, ends: 0-88 88-132}
  - {id: 15.7, key: 981cf82a3958fbf4, first: 64, ends: 0-173 173-284}
  - {id: 15.8, key: f980bfa7a8615744, first: 66, ends: 0-53}
  - {id: 15.9, key: bfbb7b8400075d23, first: 67, ends: 0-121}
  - {id: 15.9.1, key: 44ea0cd16313dcdd, first: 68, ends: 0-63}
  - {id: 15.9.2, key: 7aaa00073f8cb087, first: 69, ends: 0-95 95-113}
  - {id: 15.9.3, key: f66c7c0917ab74bf, first: 71, ends: 0-99}
  - {id: 15.10, key: 54c5fbefccaf14b7, first: 72, ends: 0-140}
  - {id: 15.11, key: 41a69cf85c450c9c, first: 73, ends: 0-113 113-170}
  - {id: 15.12, key: 8c5bd91196ee1b84, first: 75, ends: 0-137}
  - {id: 15.13, key: 3455980df8da62ab, first: 76, ends: 0-65}
  - {id: 16.1, key: 2d813a0a04d31a5a, first: 77, ends: 0-163, context: yes}
  - {id: 16.3, key: a9ee2b8e19610bdb, first: 78, ends: 0-161, context: yes}
  variables:
    disc_grounded:
      from: [7, 8]
      says: the disc contacts the ground after a pass is thrown
      denies: the disc never contacts the ground after a pass is thrown
    receiver_grip:
      from: [7, 8]
      only if: disc_grounded
      choices: {nobody: no player catches or holds the disc before it contacts the ground, kept: a receiver catches the pass
          before the disc contacts the ground and maintains the catch while it is on the ground, lost: 'a receiver catches
          the pass just before the disc contacts the ground, but loses the catch as it hits the ground and never gains possession',
        after: a receiver first catches the disc just after it has skipped off the ground}
      says: '{}'
    play_event:
      from: [7, 9, 10, 11, 13, 14, 15, 16, 17, 18, 19, 29, 30, 33, 34, 35, 36, 37]
      choices: {down: a pass lands on the ground in-bounds without anyone catching it, interception: a defensive player establishes
          possession of a pass, out: a pass becomes out-of-bounds, dropped_pull: the offence touches the pull before it hits
          the ground and then fails to establish possession, receiving_foul: 'an offensive player commits a receiving foul,
          and the call is accepted', stall_out: the thrower is still holding the disc when the marker first starts to say
          “ten” in the stall count, handover: 'one offensive player intentionally hands the disc to another, without it ever
          being untouched by both', deflection: the thrower intentionally deflects a pass to themselves off another player,
        self_catch: the thrower releases a pass and catches it before any other player has contacted it, assist: an offensive
          player intentionally lifts a team-mate to catch a pass, equipment: an offensive player uses a cap to help catch
          a pass, completed: 'the thrower releases a pass early in the stall count, and a team-mate catches it in-bounds,
          unaided, and keeps possession'}
      says: '{}'
    pull_touched:
      from: [11]
      says: the offence touches the pull before it hits the ground
      denies: the offence first touches the pull after it has hit the ground
    pull_possessed:
      from: [11]
      says: the offence establishes possession on touching the pulled disc
      denies: the offence fails to establish possession on touching the pulled disc
    release_moment:
      from: [14]
      choices: {earlier: while the marker is saying “nine”, just_before: just before the marker first starts to say “ten”,
        during: when the marker is halfway through the word “ten”, after: just after the marker has finished saying “ten”}
      says: during the stall count, the thrower releases the pass {}
    transfer_intentional:
      from: [15]
      says: the disc is transferred intentionally from one offensive player to another
      denies: the disc is transferred by accident from one offensive player to another
    transfer_untouched:
      from: [15]
      says: for a moment during the transfer the disc is completely untouched by both players
      denies: at every moment of the transfer at least one of the two players is touching the disc
    own_pass_caught:
      from: [16, 17]
      choices: {untouched: before any other player has contacted the disc, deliberate: after intentionally bouncing it off
          another player, accidental: after it has unexpectedly bounced off another player}
      says: the thrower releases a pass and then catches it {}
    catch_help:
      from: [18, 19]
      choices: {lifted: after a team-mate intentionally lifts them towards the disc, pushed: after a team-mate intentionally
          pushes them towards the disc, bumped: after a team-mate accidentally bumps them towards the disc, cap: by using
          a cap as a net, cone: by first knocking the disc down with a cone, unaided: 'by jumping, with no help from any person
          or object'}
      says: an offensive player catches a pass {}
    sees_turnover:
      from: [20]
      says: the player determines that a turnover has occurred
      denies: the player does not think that a turnover has occurred
    calls_turnover:
      from: [20]
      says: the player makes the appropriate turnover call immediately
      denies: the player makes no immediate turnover call
    opposition_disagrees:
      from: [21]
      says: the opposition disagrees with a turnover call
      denies: the opposition agrees with a turnover call
    turnover_contested:
      from: [21, 22]
      says: the opposition calls “contest” after a turnover call
      denies: the opposition does not call “contest” after a turnover call
    stop_after_turnover_call:
      from: [21]
      says: the players stop play after the turnover call
      denies: the players play on after the turnover call
    discussion_result:
      from: [22]
      only if: turnover_contested
      choices: {agreed: it is clear what occurred and the players all agree that it was a turnover, disagree: the players
          cannot agree, unclear: it is still unclear what occurred in the play}
      says: after discussion, {}
    disc_returned:
      from: [22]
      says: the disc is returned to the last non-disputed thrower
      denies: the disc is not returned to the last non-disputed thrower
    stall_disc:
      from: [24, 25, 26]
      choices: {held: still has possession of the disc, complete: has thrown a pass that is completed, incomplete: has thrown
          a pass that is incomplete}
      says: “stall-out” has been called, and the thrower {}
    believes_fast_count:
      from: [24, 25]
      says: the thrower believes there was a fast count immediately before the “stall-out”
      denies: the thrower believes the stall count was at the proper speed
    chance_to_call:
      from: [24]
      only if: believes_fast_count
      says: the thrower accepts that they had a reasonable opportunity to call fast count before the stall-out
      denies: the thrower believes they had no reasonable opportunity to call fast count before the stall-out
    believes_no_stall_out:
      from: [25]
      says: the thrower believes they released the pass before the marker started to say “ten”
      denies: the thrower accepts that they still held the disc when the marker started to say “ten”
    contests_stall_out:
      from: [26]
      says: the thrower contests the stall-out
      denies: the thrower does not contest the stall-out
    fast_count_treatment:
      from: [1, 2, 24]
      choices: {accepted: an accepted defensive breach, contested: a contested stall-out}
      says: the thrower, still holding the disc after a “stall-out” call, claims a fast count that they had no chance to call,
        and the play is treated as {}
    has_disc_after:
      from: [31]
      choices: {turnover: after a turnover, grounded_pull: by picking up a pull that had already hit the ground, pass: by
          catching a team-mate's pass}
      says: the player has gained possession of the disc {}
    disc_handling:
      from: [31]
      choices: {drops: intentionally drops the disc, places: intentionally places the disc on the ground, transfers: intentionally
          hands the disc to a team-mate, throws: throws an ordinary pass to a team-mate}
      says: the player in possession {}
    retakes_with_check:
      from: [31]
      says: the player re-establishes possession and restarts play with a check
      denies: the player does not take the disc back for a check
    turnover_zone:
      from: [38, 39, 40, 41, 42, 43]
      choices: {out: out-of-bounds, central: in the central zone, attacking: in the end zone that the team now on offence
          is attacking, defending: in the end zone that the team now on offence is defending}
      says: the turnover location is {}
    touched_out_after:
      from: [38, 39]
      says: the disc touched an out-of-bounds area after the turnover occurred
      denies: the disc touched no out-of-bounds area after the turnover occurred
    thrower_action:
      from: [42, 43, 44, 45]
      choices: {stays: picks up the disc without signalling and stays where it was picked up, fakes: picks up the disc without
          signalling and fakes a pass from that spot, moves: picks up the disc without signalling and immediately moves away
          from that spot, signals: fully extends one arm above their head and then picks up the disc}
      says: the new thrower {}
    signal_before_pickup:
      from: [44]
      says: the intended thrower makes a gesture before picking up the disc
      denies: the intended thrower makes a gesture only after picking up the disc
    gesture:
      from: [44]
      choices: {overhead: one arm fully extended above the head, sideways: one arm extended out to the side, bent: one bent
          arm raised to shoulder height}
      says: the intended thrower's gesture is {}
    played_on_unknowingly:
      from: [46]
      says: play has continued unknowingly after an accepted turnover
      denies: all players noticed an accepted turnover as soon as it happened
    stopped_and_returned:
      from: [46]
      says: play is stopped and the disc is brought to the turnover location
      denies: the disc is not brought to the turnover location
    positions_resumed:
      from: [46]
      says: the players resume the positions they had when the turnover occurred
      denies: the players do not go back to the positions they had when the turnover occurred
    restart_check:
      from: [46, 51]
      says: play restarts with a check
      denies: play goes on without a check
    catcher_in_bounds:
      from: [47]
      says: the player is in-bounds when catching the pass
      denies: the player is out-of-bounds when catching the pass
    pass_legal:
      from: [47]
      says: the pass that the player catches is a legal pass
      denies: the pass that the player catches is not a legal pass
    catch_contacts:
      from: [48]
      only if: catcher_in_bounds
      choices: {standing_in: 'on the ground, with all ground contacts entirely within their attacking end zone', standing_split: 'on
          the ground, with one foot in their attacking end zone and one in the central zone', standing_central: 'on the ground,
          with both feet in the central zone', air_in: 'in the air, and lands on both feet at once, entirely within their
          attacking end zone', air_first_in: 'in the air, lands first on one foot entirely within their attacking end zone,
          and then puts the other down in the central zone', air_split: 'in the air, and lands on both feet at once, one in
          their attacking end zone and one in the central zone', air_first_central: 'in the air, lands first on one foot in
          the central zone, and then puts the other down in their attacking end zone'}
      says: the player makes the catch {}
    establishes_possession:
      from: [49]
      says: the player establishes possession of the disc after the catch
      denies: the player never establishes possession of the disc after the catch
    maintains_catch:
      from: [49]
      says: the player maintains the catch throughout all ground contact related to it
      denies: the player loses hold of the disc during ground contact related to the catch
    ends_in_end_zone:
      from: [52]
      says: the player ends up in possession of the disc in the end zone they are attacking
      denies: the player does not end up with the disc in the end zone they are attacking
    pivots_on_goal_line:
      from: [52]
      says: the player establishes a pivot point at the nearest location on the goal line
      denies: the player does not establish a pivot point on the goal line
    believes_goal:
      from: [50]
      says: the player believes a goal has been scored
      denies: the player does not believe a goal has been scored
    goal_call:
      from: [50, 51]
      choices: {accepted: is accepted by everyone, contested: is contested, retracted: is retracted}
      says: a player calls “goal” and the call {}
    breach:
      from: [54, 55, 56, 57, 58]
      choices: {contact: non-minor contact between two opposing players, minor: a player intentionally initiating minor contact
          with an opponent, marking: a Marking breach with no contact, travel: a Travel breach, other: a matter that involves
          no contact and is neither a Marking nor a Travel breach}
      says: there is a breach of the rules, namely {}
    foul_claimant:
      from: [59]
      choices: {fouled: the player who was fouled, team_mate: a team-mate of the fouled player, captain: 'the fouled player''s
          captain, who watched it happen', fouler: the player who committed the foul}
      says: the person who wants to call “Foul” is {}
    infraction_type:
      from: [60, 61]
      choices: {double_team: a double team by the defence, other_marking: a marking infraction by the defence other than a
          double team, travel: a travel by the thrower}
      says: the infraction is {}
    infraction_claimant:
      from: [60, 61]
      choices: {thrower: the thrower, receiver: an offensive player other than the thrower, marker: 'the marker, who is a
          defensive player', defender: a defensive player other than the marker}
      says: the player who wants to call the infraction is {}
    violation_claimant_opposes:
      from: [62]
      says: the player who wants to claim a violation is an opponent of the player who committed it
      denies: the player who wants to claim a violation is a team-mate of the player who committed it
    rule_reserves_call:
      from: [63]
      says: the particular rule that was breached reserves the call for someone else
      denies: the particular rule that was breached says nothing about who may call it
    stopping_call:
      from: [64]
      says: a foul or violation call that stops play has been made
      denies: no call that stops play has been made
    aware_of_call:
      from: [64]
      only if: stopping_call
      says: the player has become aware of the call
      denies: the player is not yet aware of the call
    communicates_stoppage:
      from: [64]
      says: the player at once communicates a stoppage, visibly or audibly
      denies: the player gives no visible or audible sign of a stoppage
    echoes_call:
      from: [64]
      only if: stopping_call
      says: the player echoes the call on the field
      denies: the player does not echo the call
    call_timing:
      from: [66]
      choices: {immediate: immediately after recognising the breach, after_pass: 'only after waiting to see whether the next
          pass is completed, having recognised the breach earlier', later: several passes after recognising the breach}
      says: the player makes a call {}
    stoppage_error:
      from: [67]
      choices: {misheard: 'incorrectly, after mishearing a call', ignorant: 'incorrectly, through not knowing the rules',
        late: with a call that was not made immediately, correct: with a correct and immediate call}
      says: a player initiates a stoppage {}
    opposition_has_disc:
      from: [68, 69]
      says: the opponents of the player who initiated the stoppage gain or retain possession
      denies: the opponents of the player who initiated the stoppage neither gain nor retain possession
    agreed_no_effect:
      from: [70, 78]
      says: the players involved from both teams agree that the call did not affect the outcome
      denies: the players involved do not agree that the outcome was unaffected by the call
    call_against_player:
      from: [72]
      says: a foul, infraction or violation has been called against the player
      denies: a foul, infraction or violation has been called against a team-mate of the player, not against the player
    view_of_call:
      from: [72]
      choices: {did_not_occur: disagrees that the breach occurred, incorrect: agrees on what happened but does not think the
          call is correct, agrees: agrees that the breach occurred and that the call is correct}
      says: the player {}
    own_call:
      from: [73]
      says: the player made the call themselves
      denies: the call was made by a team-mate of the player
    finds_call_incorrect:
      from: [73]
      says: the player later determines that the call was incorrect
      denies: the player remains sure that the call was correct
    uses_hand_signals:
      from: [76]
      says: the player uses the WFDF Hand Signals to communicate a call
      denies: the player communicates a call without the WFDF Hand Signals
  assume: [not ends_in_end_zone or (catcher_in_bounds and pass_legal and establishes_possession and maintains_catch), not
      (infraction_type is travel and infraction_claimant is thrower)]
  rules:
    down:
      from: [7, 6, 8, 4, 5]
      outcome: is_down
      question: Is this a “down” turnover?
      when: disc_grounded
      unless: disc_grounded and receiver_grip is kept
      is: yes
      otherwise: no
      unused: [two]
      checked: 930bc12571b6
    turnover_kind:
      from: [6, 7, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19]
      outcome: turnover_kind
      question: Is this a turnover, and if so does it result in a stoppage of play?
      tiers:
      - {when: 'play_event in [down, interception, out, dropped_pull]', is: a turnover without a stoppage}
      - {when: 'play_event in [receiving_foul, stall_out, handover, deflection, self_catch, assist, equipment]', is: a turnover
          with a stoppage}
      - {is: no turnover}
      unused: [ten]
      checked: 97ce9723696c
    dropped_pull:
      from: [11, 6]
      outcome: is_dropped_pull
      question: Is this a “dropped pull” turnover?
      when: pull_touched and not pull_possessed
      is: yes
      otherwise: no
      checked: 82d4e9610bbd
    stall_out:
      from: [14, 12]
      outcome: is_stall_out
      question: Is this a “stall-out” turnover?
      when: release_moment in [during, after]
      is: yes
      otherwise: no
      unused: [ten]
      checked: 03eb5fb1df9d
    handover:
      from: [15, 12]
      outcome: is_handover
      question: Is this a “handover” turnover?
      when: transfer_intentional and not transfer_untouched
      is: yes
      otherwise: no
      checked: dc739d3efe04
    own_pass:
      from: [16, 12, 17]
      outcome: own_pass_result
      question: Which turnover, if any, results from the thrower catching their own pass?
      by: [own_pass_caught]
      table: {untouched: a self-catch, deliberate: a deflection, accidental: no turnover}
      checked: d02e6368ef1c
    assisted_catch:
      from: [18, 12, 19]
      outcome: assisted_catch_turnover
      question: Does the way this catch is made cause a turnover?
      when: catch_help in [lifted, pushed, cap, cone]
      is: yes
      otherwise: no
      checked: 54a5c2bb813f
    call_turnover:
      from: [20]
      when: sees_turnover
      must: calls_turnover
      question: Must the player make a turnover call immediately?
      checked: 86e902c0ecb9
    contest_turnover:
      from: [21, 20]
      outcome: may_contest_turnover
      question: May the opposition call “contest”?
      when: opposition_disagrees
      is: yes
      otherwise: no
      checked: ce1047781eb5
    stop_on_contest:
      from: [21, 20]
      when: turnover_contested
      must: stop_after_turnover_call
      question: Must play stop on account of a contested turnover call?
      checked: 4249c3e5edc7
    return_disputed:
      from: [22, 20, 21]
      when: turnover_contested and discussion_result in [disagree, unclear]
      must: disc_returned
      question: Must the disc be returned to the last non-disputed thrower?
      checked: 3c55de485318
    fast_count_held:
      from: [24, 23]
      outcome: fast_count_relief
      question: Does the rule apply by which a thrower's claim of a fast count they could not call is treated as either an
        accepted defensive breach or a contested stall-out?
      when: stall_disc is held and believes_fast_count and not chance_to_call
      is: yes
      otherwise: no
      unused: [9.5.1, 9.5.3]
      checked: 94b8267ed5b0
    fast_count_restart:
      from: [24, 23, 1, 2]
      outcome: restart_count
      question: At what count does the stall count restart?
      by: [fast_count_treatment]
      table: {accepted: Stalling one (1), contested: Stalling eight (8)}
      unused: [9.5.1, 9.5.3]
      checked: b410395c1245
    contest_completed:
      from: [25, 23, 14]
      outcome: may_contest_stall_out
      question: May the thrower contest the stall-out after the completed pass?
      when: stall_disc is complete
      tiers:
      - {when: believes_no_stall_out or believes_fast_count, is: yes}
      - {is: no}
      unused: [ten]
      checked: 87c56136ab6c
    contest_incomplete:
      from: [26, 23, 25]
      outcome: contested_stall_result
      question: What follows from the thrower's contest of the stall-out?
      when: contests_stall_out and (stall_disc is incomplete or (stall_disc is complete and believes_no_stall_out))
      tiers:
      - {when: stall_disc is incomplete, is: the turnover stands and play restarts with a check}
      - {is: the call is treated as contested}
      checked: e8af810f88af
    who_takes_disc:
      from: [27, 28, 29, 30, 9]
      outcome: who_takes_disc
      question: After this turnover, who on the team now on offence may take possession of the disc?
      when: not (play_event is completed)
      tiers:
      - {when: play_event is interception, is: only the intercepting player}
      - {when: play_event is receiving_foul, is: only the fouled player}
      - {is: any player on that team}
      checked: 97a6b13e5e0b
    retake_disc:
      from: [31]
      when: has_disc_after in [turnover, grounded_pull] and disc_handling in [drops, places, transfers]
      must: retakes_with_check
      question: Must the player re-establish possession and restart play with a check?
      checked: 94d90e07c674
    turnover_location:
      from: [32, 33, 34, 35, 36, 37, 7, 9, 13, 14, 15, 16, 17, 18, 19]
      outcome: turnover_location
      question: Where is the turnover location?
      when: play_event in [down, interception, receiving_foul, stall_out, handover, deflection, self_catch, assist, equipment]
      tiers:
      - {when: play_event is interception, is: where the intercepting player stops}
      - {when: 'play_event in [stall_out, handover, deflection, self_catch]', is: where the thrower was at the time of the
          call}
      - {when: 'play_event in [assist, equipment]', is: where the offensive player involved in the catch was}
      - {when: play_event is receiving_foul, is: where the foul occurred}
      - {is: where the disc stops or is picked up}
      unused: [ten, 2.2, 2.6, 13.2.2, 13.2.3, 13.2.4, 13.2.5, 13.2.6, 13.2.7]
      checked: 6684fb865c34
    pivot_location:
      from: [38, 39, 40, 41, 3]
      outcome: pivot_location
      question: Where must the thrower establish a pivot point?
      when: touched_out_after or turnover_zone in [out, central, attacking]
      tiers:
      - {when: turnover_zone is out or touched_out_after, is: 'on the central zone, nearest to where the disc went out-of-bounds'}
      - {when: turnover_zone is central, is: at the turnover location}
      - {is: at the nearest location on the goal line}
      unused: [11.8, 13.8.1, 13.8, 13.9, 13.10, 13.11]
      checked: 6b3ad78829d4
    pivot_option:
      from: [45, 42, 43, 44, 38, 39, 40, 41]
      outcome: pivot_option
      question: Which place for the pivot point has the thrower's action determined?
      when: turnover_zone is defending and not touched_out_after
      tiers:
      - {when: 'thrower_action in [stays, fakes]', is: the turnover location}
      - {is: the nearest location on the goal line}
      unused: [11.8, 13.8.1, 13.8, 13.9, 13.10, 13.11]
      checked: 5f67a89a1d9f
    goal_line_signal:
      from: [44, 43]
      outcome: signals_goal_line
      question: Does this gesture count as signalling the goal line option?
      when: signal_before_pickup and gesture is overhead
      is: yes
      otherwise: no
      checked: 7ca7caa1e84a
    pivot_final:
      from: [45, 42, 43, 44]
      outcome: pivot_choice_reversal
      question: After a turnover, when can a thrower who has shown their choice between pivoting at the turnover location
        and on the goal line reverse that choice?
      is: never
      options: [until the stall count starts, until a pass is thrown, whenever the marker agrees]
      checked: e17af6301761
    unnoticed_turnover:
      from: [46]
      when: played_on_unknowingly
      must: stopped_and_returned and positions_resumed and restart_check
      checked: 4e4145a1bc65
    goal:
      from: [47, 48, 49, 4, 5]
      outcome: goal_scored
      question: Is a goal scored?
      when: catcher_in_bounds and pass_legal and catch_contacts in [standing_in, air_in, air_first_in] and establishes_possession
        and maintains_catch
      is: yes
      otherwise: no
      unused: [two, 12.1, 12.1.1]
      checked: 741a38f99a4f
    call_goal:
      from: [50]
      outcome: may_call_goal
      question: May the player stop play by calling “goal”?
      when: believes_goal
      is: yes
      otherwise: no
      checked: a56a70da05b1
    goal_call_check:
      from: [51, 50]
      when: goal_call in [contested, retracted]
      must: restart_check
      question: Must play restart with a check?
      checked: 3e0f7734cf1c
    goal_call_time:
      from: [51, 50]
      outcome: goal_call_time
      question: When is a contested or retracted goal call deemed to have been made?
      is: when the player established possession
      options: [when the word “goal” was spoken, when the pass was released, when the call was contested or retracted]
      checked: eecbdb09ed92
    no_goal_pivot:
      from: [52, 47, 48, 49]
      when: ends_in_end_zone and not goal_scored
      must: pivots_on_goal_line
      question: Must the player establish a pivot point at the nearest location on the goal line?
      unused: [14.1, 12.1, 12.1.1]
      checked: 021f3d6c7c91
    goal_time:
      from: [53]
      outcome: goal_time
      question: At what time is a goal deemed to have been scored?
      is: when the player established possession
      options: [when “goal” was called, when the disc crossed the goal line, when the pass was released]
      checked: ccdaaf6accf0
    breach_type:
      from: [54, 55, 56, 58]
      outcome: breach_type
      question: What kind of breach is this treated as?
      tiers:
      - {when: breach is contact, is: a foul}
      - {when: 'breach in [marking, travel]', is: an infraction}
      - {is: a violation}
      unused: [two]
      checked: f6d6f63b83a2
    breach_stops_play:
      from: [57, 56, 54, 55, 58, 77]
      outcome: call_stops_play
      question: Does a call for this kind of breach normally stop play?
      when: breach in [contact, minor, other]
      is: yes
      otherwise: no
      unused: [two, 15.9, 16.2, 16.3]
      checked: 119135b50ecb
    claim_foul:
      from: [59]
      outcome: may_claim_foul
      question: May this person claim the foul?
      when: foul_claimant is fouled
      is: yes
      otherwise: no
      checked: fe5505ea29f1
    claim_infraction:
      from: [60, 61]
      outcome: may_claim_infraction
      question: May this player call the infraction?
      when: infraction_claimant is thrower or (infraction_type is double_team and infraction_claimant is receiver) or (infraction_type
        is travel and infraction_claimant in [marker, defender])
      is: yes
      otherwise: no
      checked: 9d7013a6e8fa
    infraction_words:
      from: [60]
      outcome: infraction_words
      question: What does a thrower call to claim an infraction?
      is: the specific name of the infraction
      options: [the word “Foul”, the word “Violation”, the word “Contest”]
      checked: d2fd59081f67
    claim_violation:
      from: [62, 63]
      outcome: may_claim_violation
      question: May this player claim the violation?
      when: violation_claimant_opposes
      unless: rule_reserves_call
      is: yes
      otherwise: no
      checked: 215d00e1b053
    communicate_stoppage:
      from: [64]
      when: stopping_call and aware_of_call
      must: communicates_stoppage
      question: Must the player now visibly or audibly communicate a stoppage?
      checked: e106af6e879c
    echo_call:
      from: [64]
      when: stopping_call and aware_of_call
      should: echoes_call
      question: Should the player now echo a call on the field?
      checked: aa1f26b4a81d
    discussion_call_time:
      from: [65]
      outcome: discussion_call_time
      question: If play has stopped for a discussion without any call having been made, when is a call deemed to have been
        made?
      is: when the discussion started
      options: [when the discussion ended, when the last pass was released, when play restarts]
      checked: 23bb27f6b37f
    call_immediately:
      from: [66]
      must: call_timing is immediate
      checked: a62f6a6b6708
    incorrect_stoppage:
      from: [67, 68, 69, 70, 78]
      outcome: incorrect_stoppage_result
      question: What happens to the play that followed the stoppage?
      when: stoppage_error in [misheard, ignorant, late]
      tiers:
      - {when: opposition_has_disc or agreed_no_effect, is: the play stands}
      - {is: the disc is returned to the last non-disputed thrower}
      unused: [16.3]
      checked: 71c5c4bd3573
    incorrect_stoppage_count:
      from: [71, 67]
      outcome: incorrect_stoppage_count
      question: How does the stall count resume after a player initiates a stoppage incorrectly?
      is: as if that player had caused an accepted breach
      options: [as if an opponent of that player had caused an accepted breach, as if there had been a contested breach, as
          if there had been no stoppage]
      checked: bc1526fcad9e
    contest_call:
      from: [72]
      outcome: may_contest_call
      question: May this player call “Contest”?
      when: call_against_player and view_of_call in [did_not_occur, incorrect]
      is: yes
      otherwise: no
      checked: 19ca25c7278d
    retract_call:
      from: [73]
      outcome: may_retract
      question: May this player retract the call by calling “Retracted”?
      when: own_call and finds_call_incorrect
      is: yes
      otherwise: no
      checked: 7f8b85299383
    after_retraction:
      from: [74, 73]
      outcome: after_retraction
      question: How does play resume after a player retracts their call?
      is: as if that player had caused an accepted breach
      options: [as if the call had been contested, as if the call had never been made, as if an opponent of that player had
          caused an accepted breach]
      checked: 6c7b9f1324d6
    multiple_breaches:
      from: [75]
      outcome: breach_order
      question: In what order should the outcomes be resolved when multiple breaches occur on the same play or before play
        stops?
      is: latest breach first
      options: [earliest breach first, most serious breach first, defensive breaches first]
      checked: 506023d09946
    hand_signals:
      from: [76]
      should: uses_hand_signals
      checked: 4d14c1ce9b88
- model: large-language-model
  provisions:
  - {id: 9.5.4, key: 7543daab8883dda1, first: 1, ends: 0-88, context: yes}
  - {id: 10.7.5, key: 99002e227c4f8845, first: 2, ends: 0-141, context: yes}
  - {id: 15.9, key: bfbb7b8400075d23, first: 3, ends: 0-121, context: yes}
  - {id: 15.9.2, key: 7aaa00073f8cb087, first: 4, ends: 0-95 95-113, context: yes}
  - {id: 16.1, key: 2d813a0a04d31a5a, first: 6, ends: 0-163}
  - {id: 16.2, key: 309e9e1ad38694b8, first: 7, ends: 0-19}
  - {id: 16.2.1, key: 735a267e02e09371, first: 8, ends: 0-54}
  - {id: 16.2.2, key: 1c0e089cb9e52f2b, first: 9, ends: 0-45}
  - {id: 16.2.3, key: 38711ccb1780151e, first: 10, ends: 0-89}
  - {id: 16.2.4, key: 32a4cd03b976d53e, first: 11, ends: 0-33}
  - {id: 16.2.4.1, key: fa3adb6916ca44da, first: 12, ends: 0-94 94-200}
  - {id: 16.2.4.2, key: cd59665da2e8acc5, first: 14, ends: 0-103}
  - {id: 16.2.4.2.1, key: 33902d0abdd3a782, first: 15, ends: 0-174}
  - {id: 16.3, key: a9ee2b8e19610bdb, first: 16, ends: 0-161}
  - {id: 16.3.1, key: 7179f3041c8e71bb, first: 17, ends: 0-39}
  - {id: 16.3.2, key: c57d8484e115b2c8, first: 18, ends: 0-127}
  - {id: 17.1.1, key: aa344bd2c52ec440, first: 19, ends: 0-367}
  - {id: 17.2.1, key: 83eaa86d89459dd9, first: 20, ends: 0-131}
  - {id: 17.2.1.1, key: 6ae687550e8058f3, first: 21, ends: 0-213}
  - {id: 17.2.2, key: f2ce0e00b3965bed, first: 22, ends: 0-312}
  - {id: 17.3.1, key: 3178faa0f13ede5e, first: 23, ends: 0-113}
  - {id: 17.3.2, key: 7e4c9bb55fc16848, first: 24, ends: 0-78}
  - {id: 17.4.1, key: dcd4292b8307b692, first: 25, ends: 0-211 211-289}
  - {id: 17.5.1, key: 63f73321802ff685, first: 27, ends: 0-182}
  - {id: 17.5.1.1, key: 1eef63494083c47e, first: 28, ends: 0-48}
  - {id: 17.5.1.2, key: d3842e36f1c89a03, first: 29, ends: 0-61}
  - {id: 17.5.2, key: 8895621f667f4c03, first: 30, ends: 0-69}
  - {id: 17.5.3, key: fa8b81dc4f9731a2, first: 31, ends: 0-129}
  - {id: 17.6.1, key: 38c981f8081ea841, first: 32, ends: 0-33}
  - {id: 17.6.1.1, key: 4a433cd3b155b735, first: 33, ends: 0-95}
  - {id: 17.6.1.2, key: 122894339f02063b, first: 34, ends: 0-190}
  - {id: 17.6.1.3, key: 5bf9dca7ae2b9958, first: 35, ends: 0-156 156-257}
  - {id: 17.7.1, key: 3c3fe296adeccc3b, first: 37, ends: 0-133}
  - {id: 17.7.2, key: 8c1b57162217dba5, first: 38, ends: 0-96}
  - {id: 17.8.1, key: 7af2e76fe66fff00, first: 39, ends: 0-137}
  - {id: 17.8.1.1, key: 53e871e62a1a34da, first: 40, ends: 0-116}
  - {id: 17.8.2, key: c18c599312aad5d6, first: 41, ends: 0-84}
  - {id: 17.9.1, key: 6fb8d886266b1f3a, first: 42, ends: 0-145}
  - {id: 17.9.2, key: dceb4dfc7dd69751, first: 43, ends: 0-138}
  - {id: 17.9.2.1, key: d6eb89c09e8f5b3d, first: 44, ends: 0-181}
  - {id: 18.1.1, key: e1e768a0ebc213b0, first: 45, ends: 0-38, context: yes}
  variables:
    call_moment:
      from: [6, 7, 8, 9, 10]
      says: a foul or violation is called {}
      choices: {against_thrower_pass: 'against the thrower, and the thrower attempts a pass', against_thrower_holding: 'against
          the thrower, who holds the disc and attempts no pass', by_thrower_throwing: by the thrower during the act of throwing,
        by_thrower_holding: 'by the thrower against the marker while simply holding the disc, before any act of throwing',
        in_air: while the disc is in the air, occurred_in_air: for a breach that occurred while the disc was in the air, downfield: by
          one downfield player against another while the thrower is still holding the disc}
    incorrect_stoppage:
      from: [3, 6]
      says: a player has initiated a stoppage incorrectly
      denies: no player has initiated a stoppage incorrectly
    agreed_no_effect:
      from: [16, 17, 18]
      says: the players involved from both teams agree that the event or call did not affect the outcome
      denies: there is no agreement among the players involved that the event or call left the outcome unaffected
    caller_possession:
      from: [12, 13, 14, 15]
      says: play has continued through a pass after a foul or violation call, and the team that made the call gains or retains
        possession as a result of the pass
      denies: play has continued through a pass after a foul or violation call, and the team that made the call does not gain
        or retain possession as a result of the pass
    play_on_call:
      from: [13]
      says: the call of “Play on” is made {}
      choices: {prompt: as soon as possible by the player who called the foul or violation, late: 'by the player who called
          the foul or violation, but long after it could first have been made', teammate: only by a teammate of the player
          who called the foul or violation, nobody: by nobody}
    believes_affected:
      from: [15]
      says: the team that made the call believes that the foul or violation affected possession
      denies: the team that made the call does not believe that the foul or violation affected possession
    specific_rule_differs:
      from: [15]
      says: the specific rule for that foul or violation says that the disc is not to go back to the thrower
      denies: the specific rule for that foul or violation says nothing about where the disc goes
    play_was_goal:
      from: [17, 18]
      says: the play resulted in a goal
      denies: the play did not result in a goal
    conduct:
      from: [19, 21, 44]
      says: the player's action {}
      choices: {reckless: shows reckless disregard for the safety of fellow players, risky: poses a significant risk of injury
          to fellow players, aggressive: is dangerously aggressive, ordinary: 'is careful, is not aggressive and poses no
          significant risk of injury to anyone'}
    contact:
      from: [20, 25, 33, 34, 37, 39, 43]
      says: the contact between the two opposing players is {}
      choices: {non_minor: non-minor, minor: only minor}
    player_initiated:
      from: [20]
      says: the player initiates the contact with the opponent
      denies: the opponent alone initiates the contact with the player
    contact_moment:
      from: [20, 21]
      says: the contact occurs {}
      choices: {before_play: just before the opponent makes a play on the disc, during_play: while the opponent is making
          a play on the disc, after_catch: directly after the opponent has caught the disc, after_chance: 'directly after
          the opponent''s attempt at the disc, when the opponent can no longer make a play on it', away: 'far from the disc,
          while the thrower is still holding it and neither player is going for it'}
    body_part:
      from: [21]
      says: the contact is with the opponent's {}
      choices: {arms: arms, hands: hands, torso: torso, legs: legs}
    contact_dislodges:
      from: [21, 23]
      says: the contact makes the opponent drop a disc they had caught
      denies: the contact does not make the opponent drop or lose the disc
    foul_called:
      from: [22, 24, 30, 31, 41]
      says: a player calls {}
      choices: {receiving: a receiving foul, strip: a strip foul, force_out: a force-out foul, indirect: an indirect foul}
    foul_accepted:
      from: [22, 24, 30, 31, 41, 42]
      says: the player's foul call is accepted
      denies: the player's foul call is contested
    other_team_foul:
      from: [42]
      says: a member of the other team also calls a foul on the same play, and that call is accepted
      denies: nobody on the other team calls a foul on the same play
    goal_line_rule:
      from: [22]
      says: rule 14.3 applies after the check that follows an accepted receiving foul
      denies: rule 14.3 does not apply after the check that follows an accepted receiving foul
    pivot_on_goal_line:
      from: [22]
      only if: goal_line_rule
      says: the fouled player has established a pivot point at the nearest location on the goal line
      denies: the fouled player has not yet established a pivot point at the nearest location on the goal line
    starts_stall:
      from: [22]
      says: the marker starts the stall count
      denies: the marker does not start the stall count yet
    opponent_fouls:
      from: [23]
      says: an opponent fouls the player
      denies: no opponent fouls the player
    disc_fate:
      from: [23]
      says: the player {}
      choices: {dropped: drops a disc they had caught because of what the opponent did, lost: loses possession of the disc
          because of what the opponent did, kept: keeps hold of the disc throughout, fumbled: drops the disc for a reason
          that has nothing to do with any opponent}
    would_be_goal:
      from: [24]
      says: the reception would otherwise have been a goal
      denies: the reception would not have been a goal in any event
    unavoidable_position:
      from: [25]
      says: the player takes a position that the opponent, given their established speed and direction, will be unable to
        avoid
      denies: the player takes a position that the opponent, given their established speed and direction, can easily avoid
    opponent_moving_legally:
      from: [25]
      says: the opponent is moving in a legal manner
      denies: the opponent is moving in an illegal manner
    receiver_fouled:
      from: [27]
      says: the receiver is {}
      choices: {while_establishing: 'fouled by a defensive player while in the process of establishing possession, and then
          goes on to establish it', after_establishing: fouled by a defensive player only after having established possession,
        not_fouled: 'touched by a defensive player, without any foul, while establishing possession'}
    catch_effect:
      from: [27, 28, 29]
      says: the contact {}
      choices: {out_of_bounds: causes the receiver to catch the disc out-of-bounds instead of in-bounds, central_zone: causes
          the receiver to catch the disc in the central zone instead of their attacking end zone, same_zone: causes the receiver
          to catch the disc at a slightly different spot within the same zone, no_change: makes no difference to where the
          receiver catches the disc}
    would_catch_in_end_zone:
      from: [30]
      says: without the contact the receiver would have caught the disc in their attacking end zone
      denies: without the contact the receiver would have caught the disc in the central zone
    receiver_out:
      from: [31]
      says: the receiver became out-of-bounds
      denies: the receiver stayed in-bounds
    defender_illegal:
      from: [33, 37]
      says: the defensive player is illegally positioned
      denies: the defensive player is in a legal position
    throw_contact_cause:
      from: [34, 37]
      says: the contact between the thrower and the defensive player {}
      choices: {defender: is initiated by the defensive player, vying: results from both of them vying for the same unoccupied
          position, thrower: is initiated solely by the thrower}
    throw_phase:
      from: [34, 35, 38]
      says: the contact with the thrower occurs {}
      choices: {before_motion: before the thrower has begun any throwing motion, during_motion: 'during the throwing motion,
          before the pass is released', follow_through: 'during the thrower''s follow through, after the pass is released'}
    contact_call_contested:
      from: [36]
      says: the thrower calls “Contact” and the marker contests the call
      denies: the thrower calls “Contact” and the marker does not contest the call
    resumed_at:
      from: [36]
      says: the marker resumes the stall count at {}
      choices: {one: one, three: three, six: six}
    receiver_and_defender:
      from: [39]
      says: the two players who make contact are a receiver and a defensive player
      denies: the two players who make contact are the thrower and the marker
    affects_play_on_disc:
      from: [39]
      says: the contact directly affects an attempt to make a play on the disc
      denies: the contact does not directly affect any attempt to make a play on the disc
    call_delay:
      from: [40]
      unit: seconds
      type: integer
      min: 1
      max: 5
      name: the delay before the “Indirect Foul” call
      says: the player wants to wait {} before calling “Indirect Foul”, to see whether the breach will affect the play
    converging:
      from: [43, 44]
      says: the contact is caused by opposing players moving towards a single point simultaneously
      denies: the contact is caused by one player running into an opponent who has long been standing still
    collision_moment:
      from: [44]
      says: the players come into contact {}
      choices: {playable: 'before the disc has been caught, while they can still make a play on it', caught: after the disc
          has been caught, unplayable: after they can no longer make a play on the disc}
  assume: [not (agreed_no_effect and believes_affected), not contact_dislodges or contact_moment is after_catch]
  rules:
    stop_or_continue:
      from: [6, 7, 8, 9, 10, 3, 16]
      outcome: effect_of_call
      question: Does play stop immediately, or continue until possession has been established?
      when: not incorrect_stoppage and not agreed_no_effect
      tiers:
      - {when: 'call_moment in [against_thrower_pass, by_thrower_throwing, in_air, occurred_in_air]', is: play continues until
          possession has been established}
      - {is: play stops immediately and no turnover is possible}
      unused: [15.9, 16.2, 16.3]
      checked: 8e33b027df95
    result_of_pass:
      from: [12, 11, 14, 15, 16]
      outcome: result_after_pass
      question: Once possession has been established, does the play stand or does the disc go back to the thrower?
      when: caller_possession or agreed_no_effect or (believes_affected and not specific_rule_differs)
      tiers:
      - {when: caller_possession or agreed_no_effect, is: the play stands}
      - {is: the disc is returned to the thrower for a check}
      checked: b33af02f199a
    play_on:
      from: [13, 11, 12, 14]
      outcome: may_continue_without_stoppage
      question: Once possession has been established, can play continue without a stoppage?
      when: caller_possession and play_on_call is prompt
      is: yes
      otherwise: no
      checked: deecf2dec8c7
    return_to_thrower:
      from: [15, 11, 12, 14]
      outcome: returned_for_check
      question: Does this rule send the disc back to the thrower for a check?
      when: not caller_possession and believes_affected
      unless: specific_rule_differs
      is: yes
      otherwise: no
      checked: 17d698f0100e
    agreed_play_stands:
      from: [16, 17, 18]
      outcome: result_of_agreement
      question: What happens after the call?
      when: agreed_no_effect
      tiers:
      - {when: play_was_goal, is: the goal stands}
      - {is: 'the play stands, and the affected players may make up any positional disadvantage and restart with a check'}
      checked: dc4c60b45377
    dangerous_play:
      from: [19]
      outcome: is_dangerous_play
      question: Must the action be treated as a foul for dangerous play, whether or not contact occurs?
      when: conduct in [reckless, risky, aggressive]
      is: yes
      otherwise: no
      unused: [17]
      checked: 0f6c273d7a56
    dangerous_play_accepted:
      from: [19]
      outcome: dangerous_play_treatment
      question: How must an accepted dangerous play call be treated?
      is: as the most relevant foul from Section 17
      options: [as a marking infraction in every case, as an indirect foul in every case, as a foul only if contact occurred]
      unused: [17]
      checked: 237d287f62a0
    receiving_foul:
      from: [20, 21, 19, 23]
      outcome: is_receiving_foul
      question: Has the player committed a Receiving Foul?
      when: conduct is ordinary and not contact_dislodges
      tiers:
      - {when: 'body_part in [arms, hands] and contact_moment in [after_catch, after_chance]', is: no}
      - {when: 'contact is non_minor and player_initiated and contact_moment in [before_play, during_play, after_catch, after_chance]',
        is: yes}
      - {is: no}
      unused: [17.1, 17.3, 17]
      checked: a39c8cfb5cf4
    late_arm_contact:
      from: [21, 19, 23]
      outcome: late_arm_contact_excused
      question: Does the rule that late contact with an opponent's arms or hands is not a sufficient basis for a foul cover
        this contact?
      when: body_part in [arms, hands] and contact_moment in [after_catch, after_chance]
      unless: conduct in [reckless, risky, aggressive] or contact_dislodges
      is: yes
      otherwise: no
      unused: [17.1, 17.3, 17]
      checked: 599fe2ed620a
    receiving_foul_result:
      from: [22, 16, 42]
      outcome: after_receiving_foul
      question: What happens to the disc after the receiving foul call?
      when: foul_called is receiving and not other_team_foul
      tiers:
      - {when: agreed_no_effect, is: the play stands}
      - {when: foul_accepted, is: 'the fouled player gains possession at the location of the breach, with a check'}
      - {is: the disc is returned to the thrower}
      unused: [14.3]
      checked: b4d7633b1482
    stall_after_receiving_foul:
      from: [22]
      must not: starts_stall
      when: goal_line_rule and not pivot_on_goal_line
      question: May the marker start the stall count after the check?
      unused: [14.3]
      checked: 5205bd42649a
    strip_foul:
      from: [23]
      outcome: is_strip_foul
      question: Is this a Strip Foul?
      when: opponent_fouls and disc_fate in [dropped, lost]
      is: yes
      otherwise: no
      checked: 2fdf4fefd8bd
    strip_goal:
      from: [24, 23, 16, 42]
      outcome: goal_for_strip
      question: Is a goal awarded for the strip foul?
      when: foul_called is strip and not agreed_no_effect
      tiers:
      - {when: would_be_goal and foul_accepted and not other_team_foul, is: yes}
      - {is: no}
      checked: 210e5bd0aa6c
    blocking_foul:
      from: [25]
      outcome: is_blocking_foul
      question: Has the player committed a Blocking Foul by taking that position?
      when: unavoidable_position and opponent_moving_legally and contact is non_minor
      is: yes
      otherwise: no
      checked: 862b7da96db1
    blocking_treatment:
      from: [26, 25]
      outcome: blocking_foul_treatment
      question: How is a Blocking Foul to be treated?
      is: as a receiving foul or an indirect foul, whichever is applicable
      options: ['as a strip foul or a force-out foul, whichever is applicable', 'as a defensive or an offensive throwing foul,
          whichever is applicable', 'as a marking infraction or a violation, whichever is applicable']
      checked: 1bfbba98269d
    force_out_foul:
      from: [27, 28, 29]
      outcome: is_force_out_foul
      question: Is this a Force-out Foul?
      when: receiver_fouled is while_establishing and catch_effect in [out_of_bounds, central_zone]
      is: yes
      otherwise: no
      checked: 40b8fd37eaae
    force_out_goal:
      from: [30, 27, 28, 29, 31, 16, 42]
      outcome: goal_for_force_out
      question: Does the force-out foul result in a goal?
      when: foul_called is force_out and not agreed_no_effect
      tiers:
      - {when: would_catch_in_end_zone and foul_accepted and not other_team_foul, is: yes}
      - {is: no}
      checked: fde2a8b5e209
    force_out_contested:
      from: [31, 16, 42]
      outcome: after_contested_force_out
      question: Who gets the disc after the force-out foul call?
      when: foul_called is force_out and not foul_accepted and not agreed_no_effect and not other_team_foul
      tiers:
      - {when: receiver_out, is: the disc is returned to the thrower}
      - {is: the disc stays with the receiver}
      checked: fe836e5e5af2
    defensive_throwing_foul:
      from: [32, 33, 34, 38]
      outcome: is_defensive_throwing_foul
      question: Is this a Defensive Throwing Foul?
      when: not (defender_illegal and throw_phase is follow_through)
      tiers:
      - {when: 'contact is non_minor and (defender_illegal or (throw_contact_cause in [defender, vying] and throw_phase in
          [before_motion, during_motion]))', is: yes}
      - {is: no}
      unused: [18.1]
      checked: 98299a4eb370
    contact_call:
      from: [35, 32, 33, 34]
      outcome: may_call_contact
      question: May the thrower call a contact infraction by calling “Contact”?
      when: contact is non_minor and (defender_illegal or throw_contact_cause in [defender, vying]) and throw_phase is before_motion
      is: yes
      otherwise: no
      unused: [18.1]
      checked: de88ad2f3969
    contact_stall_count:
      from: [36, 35]
      must: resumed_at is one
      when: not contact_call_contested
      unused: [1]
      checked: d60bbd3d4f7e
    contact_no_stoppage:
      from: [36, 35]
      outcome: play_after_contact_infraction
      question: What happens to play after a contact infraction that is not contested?
      is: play does not stop
      options: [play stops and restarts with a check, play stops and the disc is turned over, play stops until the marker
          is replaced]
      unused: [1]
      checked: afa8fd20a1a0
    offensive_throwing_foul:
      from: [37, 38]
      outcome: is_offensive_throwing_foul
      question: Is this contact, in itself, an Offensive Throwing Foul?
      when: contact is non_minor and throw_contact_cause is thrower and not defender_illegal
      unless: throw_phase is follow_through
      is: yes
      otherwise: no
      checked: 84a74a7b11cf
    follow_through:
      from: [38]
      outcome: follow_through_contact
      question: How is contact during the thrower's follow through regarded?
      is: it is not a sufficient basis for a foul, but should be avoided
      options: [it is always a foul by the thrower, it is always a foul by the defensive player, 'it is not a foul, and there
          is no need to avoid it']
      checked: a290c0a9b9e0
    indirect_foul:
      from: [39]
      outcome: is_indirect_foul
      question: Does this contact meet the definition of an Indirect Foul?
      when: contact is non_minor and receiver_and_defender and not affects_play_on_disc
      is: yes
      otherwise: no
      checked: ada7ee8934f2
    indirect_delay:
      from: [40]
      outcome: may_delay_call
      question: May the player delay the “Indirect Foul” call for that long?
      when: call_delay <= 2 seconds
      is: yes
      otherwise: no
      checked: 27bb09d0b5ed
    indirect_position:
      from: [41, 39, 16, 18]
      outcome: may_make_up_position
      question: Does the indirect foul call entitle the player to make up any positional disadvantage caused by the foul?
      when: foul_called is indirect and not agreed_no_effect
      tiers:
      - {when: foul_accepted, is: yes}
      - {is: no}
      checked: d2605f18fd27
    offsetting_calls:
      from: [42, 16]
      outcome: returned_for_offsetting_fouls
      question: Must the disc be returned to the last non-disputed thrower on the ground of offsetting fouls?
      when: foul_accepted and other_team_foul
      unless: agreed_no_effect
      is: yes
      otherwise: no
      checked: 99c911b5da6f
    simultaneous_contact:
      from: [43, 44]
      outcome: treated_as_offsetting
      question: Must this contact be treated as offsetting fouls?
      when: conduct is ordinary
      tiers:
      - {when: contact is non_minor and converging and collision_moment is playable, is: yes}
      - {is: no}
      unused: [17.1]
      checked: a58dd78761be
    late_simultaneous_contact:
      from: [44, 43, 19]
      outcome: simultaneous_contact_treatment
      question: How must this contact be treated?
      when: contact is non_minor and converging and (conduct is ordinary or collision_moment in [caught, unplayable])
      tiers:
      - {when: 'conduct in [reckless, risky, aggressive]', is: as dangerous play}
      - {when: 'collision_moment in [caught, unplayable]', is: as an Indirect Foul}
      - {is: as offsetting fouls}
      unused: [17.1, 17]
      checked: 6453d3eaaf6d
- model: large-language-model
  provisions:
  - {id: 9.3.3, key: 957300259c74060f, first: 1, ends: 0-46, context: yes}
  - {id: 17.6.1.1, key: 4a433cd3b155b735, first: 2, ends: 0-95, context: yes}
  - {id: 18.1.1, key: e1e768a0ebc213b0, first: 3, ends: 0-38}
  - {id: 18.1.1.1, key: 0e46bb12b66cdc0f, first: 4, ends: 0-22}
  - {id: 18.1.1.1.1, key: 46ff47a9617a2a76, first: 5, ends: 0-40}
  - {id: 18.1.1.1.2, key: 4053a5f63ea60d46, first: 6, ends: 0-49}
  - {id: 18.1.1.1.3, key: 609948eb58900fd3, first: 7, ends: 0-35}
  - {id: 18.1.1.1.4, key: f458faecdc4e828a, first: 8, ends: 0-57}
  - {id: 18.1.1.1.5, key: ed22bdeced829c02, first: 9, ends: 0-46}
  - {id: 18.1.1.2, key: a6bc9e0550279107, first: 10, ends: 0-96}
  - {id: 18.1.1.3, key: dd6fb7f67acce592, first: 11, ends: 0-91 91-171}
  - {id: 18.1.1.4, key: 615bbd8262aa80b0, first: 13, ends: 0-163 163-243}
  - {id: 18.1.1.5, key: f1730ac2ab3cedd8, first: 15, ends: 0-29 29-135}
  - {id: 18.1.1.5.1, key: 13e414024e523b67, first: 17, ends: 0-130}
  - {id: 18.1.1.5.2, key: 7fdb747b6bdfdfb1, first: 18, ends: 0-44}
  - {id: 18.1.1.6, key: 7844b60e7c722cf5, first: 19, ends: 0-89}
  - {id: 18.1.2, key: 156f4997bc5f186c, first: 20, ends: 0-66}
  - {id: 18.1.2.1, key: cbeb065a5feb0a93, first: 21, ends: 0-137}
  - {id: 18.1.3, key: da36878e049a41de, first: 22, ends: 0-153}
  - {id: 18.1.3.1, key: 9d41b9f328777205, first: 23, ends: 0-73 73-117}
  - {id: 18.1.4, key: 60e021e421ab5998, first: 25, ends: 0-90}
  - {id: 18.1.4.1, key: 49dae319b11a1775, first: 26, ends: 0-28}
  - {id: 18.1.4.2, key: a36ef03c47e7c3eb, first: 27, ends: 0-20}
  - {id: 18.1.4.3, key: 9dbb8976a60ab5aa, first: 28, ends: 0-38}
  - {id: 18.1.4.4, key: 141c102d1f729861, first: 29, ends: 0-44}
  - {id: 18.1.5, key: b904b02e57c94805, first: 30, ends: 0-201}
  - {id: 18.2.1, key: bc4348a8106aab89, first: 31, ends: 0-127}
  - {id: 18.2.1.1, key: 7229ea74ba0286bc, first: 32, ends: 0-139 139-152}
  - {id: 18.2.1.1.1, key: d9e2672e851e677b, first: 34, ends: 0-66}
  - {id: 18.2.1.1.2, key: a88dc98d4961ff80, first: 35, ends: 0-99}
  - {id: 18.2.2, key: 04051e84e11bb326, first: 36, ends: 0-103}
  - {id: 18.2.3, key: 87b6b9c7c1d1bc6d, first: 37, ends: 0-64}
  - {id: 18.2.3.1, key: e45977ca49752525, first: 38, ends: 0-79}
  - {id: 18.2.4, key: 5bd02af6632b2c83, first: 39, ends: 0-26}
  - {id: 18.2.4.1, key: 07a3d5e3b1320b4e, first: 40, ends: 0-143}
  - {id: 18.2.4.2, key: 6201d99b155139b9, first: 41, ends: 0-42}
  - {id: 18.2.4.3, key: 8e6b5edd845101de, first: 42, ends: 0-120}
  - {id: 18.2.4.4, key: 6a43a17f917ffda9, first: 43, ends: 0-65}
  - {id: 18.2.4.5, key: 8af6ce5a8a51d547, first: 44, ends: 0-109}
  - {id: 18.2.5, key: c42771b54423e9c1, first: 45, ends: 0-66}
  - {id: 18.2.5.1, key: ababb571df2ca09a, first: 46, ends: 0-94 94-144}
  - {id: 18.2.5.2, key: 289546a55406fde0, first: 48, ends: 0-104}
  - {id: 18.2.5.3, key: 00b44be3724054f5, first: 49, ends: 0-63}
  - {id: 18.2.6, key: 4b34e070732829fc, first: 50, ends: 0-129 129-171 171-237 237-263}
  - {id: 18.2.7, key: a21c5903e68b671b, first: 54, ends: 0-73}
  - {id: 18.2.8, key: fe628e87b5893a78, first: 55, ends: 0-76}
  - {id: 18.3.1, key: f8ca79cfe19c5bb9, first: 56, ends: 0-146 146-264}
  - {id: 18.3.1.1, key: 22285677b75eb5f0, first: 58, ends: 0-115}
  - {id: 18.3.2, key: fa07807b65d67a8a, first: 59, ends: 0-123 123-148}
  - {id: 18.3.3, key: db6280d7c6ae08e9, first: 61, ends: 0-65}
  - {id: 18.3.3.1, key: c960b0c80519f1a4, first: 62, ends: 0-92}
  - {id: 19.1.1, key: 1c02418fb30c06eb, first: 63, ends: 0-94}
  - {id: 19.1.2, key: de71f00c6d67a3a6, first: 64, ends: 0-113}
  - {id: 19.1.3, key: 9238227fd6eb5f24, first: 65, ends: 0-75}
  - {id: 19.1.4, key: 5a752a052ef6b8de, first: 66, ends: 0-133}
  - {id: 19.1.5, key: 70266f959bc8146f, first: 67, ends: 0-66 66-135}
  - {id: 19.1.6, key: 95aa1ab97bb4e135, first: 69, ends: 0-127 127-239}
  - {id: 19.2.1, key: aa186d2b3551eb04, first: 71, ends: 0-153 153-177}
  - {id: 19.2.1.1, key: f270cf58480c793a, first: 73, ends: 0-99}
  - {id: 19.2.1.2, key: 4b357b94f437f9e1, first: 74, ends: 0-100 100-214}
  - {id: 19.2.2, key: 765ce91e00bf8169, first: 76, ends: 0-75}
  - {id: 19.2.3, key: 06768543e527ee2c, first: 77, ends: 0-84}
  - {id: 19.2.3.1, key: 0771b6fca44455b7, first: 78, ends: 0-84}
  - {id: 19.2.3.2, key: 0743031bc582dc03, first: 79, ends: 0-61}
  - {id: 19.3, key: 0aa40fecf5723cb5, first: 80, ends: 0-118}
  - {id: 19.3.1, key: b4f7bf8a711b8c55, first: 81, ends: 0-129}
  variables:
    count_out_of_turn:
      from: [5]
      says: the marker starts or continues the stall count at a moment when counting is not allowed
      denies: the marker counts only at moments when counting is allowed
    says_stalling:
      from: [6]
      says: the marker begins the count with “Stalling”
      denies: the marker begins the count without saying “Stalling”
    resuming_after_travel:
      from: [49]
      says: the marker is resuming a stall count that was paused for an accepted travel call
      denies: no travel has been called on the thrower
    count_interval:
      from: [7]
      unit: seconds
      min: 0.5
      max: 1.6
      step: 0.1
      name: the interval between the marker's counts
      says: the marker counts at intervals of {}
    missed_reduction:
      from: [8]
      says: the marker leaves out a required reduction or reset of the stall count
      denies: the marker correctly makes any required reduction or reset of the stall count
    wrong_start_number:
      from: [9]
      says: the marker starts the stall count from the wrong number
      denies: the marker starts the stall count from the correct number
    feet_line_close:
      from: [10]
      says: the line between the defender's feet comes within one disc diameter of the thrower's pivot point
      denies: the line between the defender's feet stays more than one disc diameter from the thrower's pivot point
    body_close:
      from: [11]
      says: part of the defender's body is less than one disc diameter from the thrower's torso
      denies: every part of the defender's body is more than one disc diameter from the thrower's torso
    thrower_caused:
      from: [12, 14]
      says: the two players' positions result solely from the thrower's movement
      denies: the two players' positions result at least partly from the defender's movement
    arms_line_close:
      from: [13]
      says: the line between the defender's hands comes within one disc diameter of the thrower's torso
      denies: every line between the defender's hands or arms stays more than one disc diameter from the thrower's torso
    above_pivot:
      from: [13]
      says: part of the defender's body is above the thrower's pivot point
      denies: no part of the defender's body is above the thrower's pivot point
    is_marker:
      from: [16]
      says: the defender is the marker
      denies: a team-mate of the defender is the marker
    pivot_distance:
      from: [16]
      unit: metres
      min: 1
      max: 6
      step: 0.5
      name: the defender's distance from the thrower's pivot point
      says: the defender is {} from the thrower's pivot point
    guards_other:
      from: [16, 17]
      says: the defender keeps guarding an offensive player other than the thrower
      denies: the defender is not guarding any offensive player other than the thrower
    running_across:
      from: [18]
      says: the defender is merely running across the area around the thrower
      denies: the defender is holding position
    blocks_view:
      from: [19]
      says: the defender's hand obstructs the thrower's vision
      denies: no part of the defender's body obstructs the thrower's vision
    blocks_on_purpose:
      from: [19]
      only if: blocks_view
      says: the defender is blocking the thrower's view on purpose
      denies: the defender is blocking the thrower's view by accident
    marking_call:
      from: [20, 21, 30]
      choices: {accepted: accepted by the defence, contested: contested by the defence, retracted: retracted}
      says: a marking infraction is called and the call is {}
    marking_pass:
      from: [21, 30]
      choices: {held: keeps hold of the disc, completed: throws a completed pass, incomplete: throws an incomplete pass}
      says: around the time of the marking call, the thrower {}
    stopped_after_marking:
      from: [22]
      says: play has stopped after a marking infraction call
      denies: play has carried on without a stop after a marking infraction call
    last_number:
      from: [22]
      type: integer
      min: 2
      max: 9
      name: the last number fully uttered before the call
      says: the last number that the marker fully uttered before the marking infraction call was {}
    position_corrected:
      from: [23, 24]
      says: the defender has corrected the positioning for which a marking infraction was called
      denies: the defender is still in the illegal position for which a marking infraction was called
    resumes_count:
      from: [23, 24]
      says: the marker resumes counting
      denies: the marker has not resumed counting
    count_state:
      from: [26, 27]
      choices: {correct: the marker is giving a correct stall count, uncorrected: the marker leaves a faulty stall count uncorrected,
        absent: there is no stall count}
      says: while the thrower holds the disc, {}
    egregious:
      from: [28]
      says: the marker commits an egregious marking infraction
      denies: the marker has done nothing egregious
    repeated:
      from: [29]
      says: there is a pattern of repeated marking infractions
      denies: there is no pattern of repeated marking infractions
    slows_quickly:
      from: [31, 40]
      says: after the catch the player reduces speed as quickly as possible
      denies: after the catch the player makes no attempt to reduce speed
    changes_direction:
      from: [31, 34, 40]
      says: the player changes direction right after the catch, while still holding the disc
      denies: the player keeps the same direction after the catch
    catch_manner:
      from: [32]
      choices: {running: running, jumping: jumping, walking: walking}
      says: the player catches the disc while {}
    passes_on_move:
      from: [32, 40]
      says: the player releases a pass without establishing a pivot point
      denies: the player holds the disc until coming to a stop and establishing a pivot point
    speeds_up:
      from: [34]
      says: the player increases speed after the catch, while still holding the disc
      denies: the player does not increase speed after the catch
    ground_contacts:
      from: [35]
      counts: additional ground contact
      min: 0
      max: 5
      name: the number of additional ground contacts after the catch
      says: after the catch and while still holding the disc, the player makes {}
    keeps_pivot:
      from: [36, 43]
      says: the thrower keeps the established pivot point until releasing the pass
      denies: the thrower moves off the established pivot point before releasing the pass
    posture:
      from: [37]
      choices: {standing: standing, kneeling: kneeling, lying: lying on the ground}
      says: the thrower is {}
    stands_same_spot:
      from: [38]
      says: the thrower gets up from the ground and establishes a pivot point at the same location as before
      denies: the thrower gets up from the ground and establishes a pivot point at a different location from before
    pivot_wrong_place:
      from: [40]
      says: the thrower establishes a pivot point at an incorrect location
      denies: the thrower establishes a pivot point at the correct location
    must_relocate:
      from: [42]
      says: the thrower has to move to a specified location
      denies: the thrower does not have to move to a specified location
    early_windup:
      from: [42]
      only if: must_relocate
      says: the thrower begins a wind-up before establishing a pivot point
      denies: the thrower establishes a pivot point before any wind-up or throwing motion begins
    bobble:
      from: [44]
      choices: {clean: catches the disc cleanly, accidental: bobbles the disc by accident, to_control: intentionally bobbles
          the disc to themselves only to gain control of it, to_move: intentionally bobbles the disc to themselves for the
          sole purpose of moving in a specific direction}
      says: the player {}
    travel_call:
      from: [45, 46, 48, 55]
      choices: {accepted: accepted, contested: contested}
      says: a travel infraction is called and the call is {}
    travel_pass:
      from: [50, 54, 55]
      choices: {held: has not released a pass, completed: throws a completed pass, incomplete: throws an incomplete pass}
      says: after the travel infraction, the thrower {}
    pivot_corrected:
      from: [46, 48, 50]
      says: before any throw, the thrower has established a pivot point at the correct location indicated by the player who
        called the travel
      denies: the thrower has not corrected the pivot point since the travel call
    correction_delayed:
      from: [47]
      says: the thrower or the player who called the travel delays the setting of the new pivot point
      denies: neither the thrower nor the player who called the travel delays the setting of the new pivot point
    guarding_one:
      from: [56]
      says: the defender is guarding one offensive player
      denies: the defender is covering open space and guarding no particular player
    obstructed:
      from: [56]
      says: another player prevents the defender from moving with an offensive player
      denies: no player gets in the defender's way
    guarded_plays_disc:
      from: [57]
      says: the offensive player nearest the defender, whom the defender wants to follow, is making a play on the disc at
        that moment
      denies: the offensive player nearest the defender, whom the defender wants to follow, is not making a play on the disc
        at that moment
    obstructor_plays_disc:
      from: [57]
      only if: obstructed
      says: the obstructing player is making a play on the disc at the time of the obstruction
      denies: the obstructing player is not making a play on the disc at the time of the obstruction
    pick_delay:
      from: [58]
      unit: seconds
      min: 0.5
      max: 5
      step: 0.5
      name: the delay before the “Pick” call
      says: an obstructed defender wants to wait {} before calling “Pick”, to see whether the obstruction will affect the
        play
    stopped_after_pick:
      from: [59]
      says: play has stopped after a “Pick” call
      denies: play is still going on after a “Pick” call
    position_specified:
      from: [60]
      says: another rule specifies a different position for the obstructed player in this situation
      denies: no other rule specifies a position for the obstructed player in this situation
    avoids_picks:
      from: [61]
      says: the player makes reasonable efforts to avoid picks
      denies: the player makes no effort to avoid picks
    in_stoppage:
      from: [62]
      says: there is a stoppage in play
      denies: play is live
    agree_adjust:
      from: [62]
      says: the opposing players agree on adjusting their locations to avoid a potential pick
      denies: one player wants to adjust locations to avoid a potential pick but the opponent does not agree
    slight_adjust:
      from: [62]
      says: the proposed change of locations is slight
      denies: the proposed change of locations is large
    injury_caller:
      from: [63]
      choices: {injured: the injured player, teammate: a player on the injured player's team, opponent: an uninjured player
          on the opposing team, spectator: a spectator}
      says: the person who wants to call “Injury” is {}
    opponent_caused:
      from: [64, 65]
      says: the player's injury was caused by an opponent
      denies: the player's injury was not caused by an opponent
    injured_choice:
      from: [64]
      choices: {substituted: to be substituted, time_out: to stay on and charge their own team with a time-out, stay: to stay
          on without charging their own team with a time-out}
      says: after the injury stoppage, the injured player chooses {}
    had_possession:
      from: [66]
      says: the injured player had established possession before dropping the disc
      denies: the injured player had not yet established possession when they dropped the disc
    dropped_from_injury:
      from: [66]
      says: the player dropped the disc because of the injury
      denies: the player dropped the disc for a reason unrelated to the injury
    played_on:
      from: [68]
      says: the injured player chose to continue play before the injury stoppage was called
      denies: the injured player stopped playing as soon as the injury happened
    injury_disc_in_air:
      from: [69, 70]
      says: the disc was in the air when the injury stoppage was called
      denies: the thrower was holding the disc when the injury stoppage was called
    disc_now:
      from: [69]
      only if: injury_disc_in_air
      choices: {flying: 'is still in flight, untouched', tipped: has been tipped by a player and is still in the air, caught: has
          been caught by a player who has established possession, grounded: has hit the ground}
      says: the disc {}
    injury_from_foul:
      from: [70]
      says: the injury is the result of a foul by an opponent
      denies: the injury is not the result of a foul by an opponent
    player_notices:
      from: [71]
      choices: {bleeding: that another player has a bleeding wound, open_wound: that another player has an open wound, glass: broken
          glass on the field that endangers players, mud: a harmless mud stain on another player's shirt}
      says: the player notices {}
    calls_technical:
      from: [71, 72]
      says: the player calls “technical” or “stop”
      denies: the player makes no call
    stops_at_once:
      from: [72]
      says: the players stop play immediately
      denies: the players carry on playing
    coach_sees_danger:
      from: [73]
      says: the coach sees a condition that endangers players
      denies: the coach sees nothing that endangers players
    coach_alerts:
      from: [73]
      says: the coach actively alerts the players
      denies: the coach says nothing to the players
    wound_time:
      from: [74, 75]
      unit: seconds
      min: 20
      max: 150
      step: 5
      name: the time needed to address the wound
      says: the player needs {} to effectively address a bleeding wound
    wound_choice:
      from: [75]
      choices: {substituted: to be substituted, time_out: to stay on and charge their own team with a time-out, stay: to stay
          on without charging their own team with a time-out}
      says: the player with the wound chooses {}
    is_thrower:
      from: [76]
      says: the player who wants the disc replaced is the thrower
      denies: the player who wants the disc replaced is a receiver waiting for a pass
    disc_damage:
      from: [76]
      choices: {severe: severely damaged, scuffed: lightly scuffed, undamaged: undamaged}
      says: the disc is {}
    technical_timing:
      from: [77]
      choices: {in_air: while the disc was in the air, unnoticed: but play continued unknowingly and a pass was thrown, held: 'while
          the thrower held the disc, and everyone stopped at once'}
      says: a technical stoppage was called {}
    affected_play:
      from: [78, 79]
      says: the call or the issue behind it affected the play
      denies: neither the call nor the issue behind it affected the play
    sub_reason:
      from: [80]
      choices: {injury: after an injury, illegal_equipment: because of illegal equipment, faulty_equipment: because of faulty
          equipment}
      says: a player is substituted {}
    opposing_subs:
      from: [80]
      counts: player
      min: 1
      max: 3
      name: the number of players that the opposing team wants to substitute
      says: in response, the opposing team wants to substitute {}
    pivots_where_indicated:
      from: [46]
      says: after an accepted travel call, the thrower establishes a pivot point at the correct location, as indicated by
        the player who called the travel
      denies: after an accepted travel call, the thrower ignores the correct location indicated by the player who called the
        travel and establishes a pivot point somewhere else
  assume: [not (slows_quickly and speeds_up)]
  rules:
    fast_count:
      from: [4, 3, 5, 6, 7, 8, 9, 49]
      outcome: is_fast_count
      question: Is this a “Fast Count” marking infraction?
      when: count_out_of_turn or (not says_stalling and not resuming_after_travel) or count_interval < 1 second or missed_reduction
        or wrong_start_number
      is: yes
      otherwise: no
      checked: 113b6d5dc375
    straddle:
      from: [10, 3]
      outcome: is_straddle
      question: Is this a “Straddle” marking infraction?
      when: feet_line_close
      is: yes
      otherwise: no
      unused: [1]
      checked: b121b528301e
    disc_space:
      from: [11, 3, 12]
      outcome: is_disc_space
      question: Is this a “Disc Space” marking infraction?
      when: body_close
      unless: thrower_caused
      is: yes
      otherwise: no
      unused: [1]
      checked: 43b8b5cb38d6
    wrapping:
      from: [13, 3, 14]
      outcome: is_wrapping
      question: Is this a “Wrapping” marking infraction?
      when: arms_line_close or above_pivot
      unless: thrower_caused
      is: yes
      otherwise: no
      unused: [1]
      checked: 983c561ff810
    double_team:
      from: [15, 3, 16, 17, 18]
      outcome: is_double_team
      question: Is the defender committing a “Double Team” marking infraction?
      when: not is_marker and pivot_distance <= 3 metres and not guards_other
      unless: running_across
      is: yes
      otherwise: no
      checked: 94afc76b8067
    prevent_pass:
      from: [17, 15, 16]
      outcome: may_prevent_pass
      question: May the defender stay there and attempt to prevent a pass from the thrower?
      when: not is_marker and pivot_distance <= 3 metres
      tiers:
      - {when: guards_other, is: yes}
      - {is: no}
      checked: a095c0a5a615
    vision:
      from: [19, 3]
      outcome: is_vision
      question: Is this a “Vision” marking infraction?
      when: blocks_view and blocks_on_purpose
      is: yes
      otherwise: no
      checked: 228f233e562d
    marking_contested:
      from: [20]
      outcome: marking_contest_stops_play
      question: Does the defence's response to the call stop play?
      when: marking_pass is held and marking_call in [accepted, contested]
      tiers:
      - {when: marking_call is contested, is: yes}
      - {is: no}
      checked: 2ed4e40c08de
    marking_and_pass:
      from: [30, 21]
      outcome: marking_pass_result
      question: What happens to the pass?
      when: marking_pass in [completed, incomplete]
      tiers:
      - {when: marking_pass is incomplete, is: the turnover stands}
      - {when: 'marking_call in [contested, retracted]', is: the disc is returned to the thrower}
      - {is: the completion stands}
      checked: 8842ea59ee09
    resume_number:
      from: [22]
      amount: resume_count_at
      question: With which number must the marker resume the stall count?
      when: not stopped_after_marking
      is: last_number - 1
      checked: 62b8d16253f9
    wait_for_correction:
      from: [23]
      when: not position_corrected
      must not: resumes_count
      question: May the marker resume counting?
      checked: 94f741f9304e
    subsequent_infraction:
      from: [24, 23]
      outcome: is_subsequent_infraction
      question: Has the marker committed a subsequent marking infraction by resuming the count too early?
      when: resumes_count and not position_corrected
      is: yes
      otherwise: no
      checked: 208266151210
    marking_violation:
      from: [25, 26, 27, 28, 29]
      outcome: may_call_marking_violation
      question: May the thrower call a marking violation and stop play?
      when: count_state in [uncorrected, absent] or egregious or repeated
      is: yes
      otherwise: no
      checked: 783172802f34
    slow_after_catch:
      from: [31, 32, 33, 34, 35]
      must: slows_quickly and not changes_direction
      unless: passes_on_move and catch_manner in [running, jumping] and not changes_direction and not speeds_up and ground_contacts
        <= 2 additional ground contacts
      checked: d15995134614
    pass_on_the_move:
      from: [32, 31, 33, 34, 35]
      outcome: may_pass_on_move
      question: May the player release a pass without attempting to reduce speed and without establishing a pivot point?
      when: catch_manner in [running, jumping] and not changes_direction and not speeds_up and ground_contacts <= 2 additional
        ground contacts
      is: yes
      otherwise: no
      checked: 2f42339bd98b
    keep_pivot:
      from: [36]
      must: keeps_pivot
      checked: ac4af3d333e8
    any_body_part:
      from: [37]
      outcome: any_part_pivot_applies
      question: Does the permission to use any part of the body as the pivot point apply to this thrower?
      when: posture in [kneeling, lying]
      is: yes
      otherwise: no
      checked: 11a2fafb8ddd
    standing_up:
      from: [38, 37]
      outcome: standing_up_is_travel
      question: Is standing up in this way a travel?
      when: not stands_same_spot
      is: yes
      otherwise: no
      checked: 249c45ff40ea
    travel:
      from: [39, 40, 42, 43, 44]
      outcome: is_travel
      question: Do these facts show a travel infraction?
      when: pivot_wrong_place or (must_relocate and early_windup) or not keeps_pivot or bobble is to_move
      is: yes
      otherwise: no
      checked: f565c1cde4e8
    travel_after_catch:
      from: [40, 39, 31]
      outcome: stop_is_travel
      question: Is the way the player came to a stop after the catch a travel infraction?
      when: not passes_on_move
      tiers:
      - {when: not slows_quickly or changes_direction, is: yes}
      - {is: no}
      checked: a2db462b85ef
    travel_stops_play:
      from: [45, 55]
      outcome: play_stops_for_travel
      question: Does play stop?
      when: travel_pass is held
      tiers:
      - {when: travel_call is contested, is: yes}
      - {is: no}
      checked: bcb274858aa7
    correct_pivot:
      from: [46, 45, 47]
      must: pivots_where_indicated and not correction_delayed
      checked: 7fbfd7111fb4
    no_throw_before_correction:
      from: [48, 45, 46]
      outcome: may_throw_after_travel
      question: May the thrower throw the disc now?
      when: travel_call is accepted
      tiers:
      - {when: pivot_corrected, is: yes}
      - {is: no}
      checked: e9692386ae2d
    count_paused:
      from: [48, 45, 46]
      outcome: stall_count_paused
      question: Is the stall count still paused because of the travel?
      when: travel_call is accepted
      tiers:
      - {when: pivot_corrected, is: no}
      - {is: yes}
      checked: cf989271b304
    no_stalling_needed:
      from: [49, 45, 48]
      outcome: word_before_resuming
      question: What does the marker need to say before resuming the stall count after an accepted travel call?
      is: nothing
      options: [“Stalling”, “Travel”, “Disc in”]
      checked: d849c6cff3f9
    travel_violation:
      from: [50, 54]
      outcome: may_call_travel_violation
      question: May the defensive team call a travel violation?
      when: travel_pass is completed and not pivot_corrected
      is: yes
      otherwise: no
      checked: a8b19f93f5dc
    pass_after_travel:
      from: [51, 50, 54]
      outcome: travel_pass_result
      question: What happens if the defensive team wants to call a travel violation on this pass?
      when: not pivot_corrected and travel_pass in [completed, incomplete]
      tiers:
      - {when: travel_pass is completed, is: play stops and the disc returns to the thrower}
      - {is: play continues}
      checked: 3cac40cd5d64
    violation_location:
      from: [52, 50, 51]
      outcome: location_after_travel_violation
      question: Where must the thrower go after a travel violation is called on a completed pass?
      is: to the location occupied at the time of the infraction
      options: [to the location where the pass was caught, to the nearest point on the sideline]
      checked: 109e7477918a
    violation_restart:
      from: [53, 50, 51]
      outcome: restart_after_travel_violation
      question: How must play restart after a travel violation is called on a completed pass?
      is: with a check
      options: [with a pull, with an immediate throw and no check]
      checked: fad6b7765b1b
    pick:
      from: [56, 57]
      outcome: may_call_pick
      question: May the defender call “Pick”?
      when: guarding_one and obstructed
      unless: obstructed and guarded_plays_disc and obstructor_plays_disc
      is: yes
      otherwise: no
      checked: fbac087ee1d8
    pick_delay_limit:
      from: [58, 56]
      outcome: may_delay_pick
      question: May the defender delay the “Pick” call that long?
      when: pick_delay <= 2 seconds
      is: yes
      otherwise: no
      checked: bf3c9c76706f
    pick_position:
      from: [59, 56, 60]
      outcome: may_take_position
      question: Does the pick rule entitle the obstructed player to move now to the agreed position they would have occupied
        without the obstruction?
      when: stopped_after_pick
      unless: position_specified
      is: yes
      otherwise: no
      checked: 33c903a15525
    avoid_picks:
      from: [61]
      should: avoids_picks
      checked: b17c20156bdf
    adjust_locations:
      from: [62]
      outcome: may_adjust_locations
      question: Does the permission to adjust locations to avoid potential picks cover this case?
      when: in_stoppage and agree_adjust and slight_adjust
      is: yes
      otherwise: no
      checked: 94235dc11138
    who_calls_injury:
      from: [63]
      outcome: may_call_injury
      question: May this person call the injury stoppage?
      when: injury_caller in [injured, teammate]
      is: yes
      otherwise: no
      checked: 66e57f362369
    injury_choice:
      from: [64, 65]
      when: not opponent_caused
      must: injured_choice in [substituted, time_out]
      checked: 2144fb683b55
    injury_stay:
      from: [65, 64]
      outcome: may_stay_without_time_out
      question: After the injury stoppage, may the injured player stay on without charging their own team with a time-out?
      when: opponent_caused
      is: yes
      otherwise: no
      checked: aa0f43e3a41c
    injury_possession:
      from: [66]
      outcome: retains_possession
      question: Does the injured player retain possession of the disc?
      when: had_possession and dropped_from_injury
      is: yes
      otherwise: no
      checked: ec35415352f3
    injury_time:
      from: [67, 68]
      outcome: called_at_injury_time
      question: Is the injury stoppage considered to have been called at the time of the injury?
      when: not played_on
      is: yes
      otherwise: no
      checked: f6fc7d95a383
    injury_in_air:
      from: [69]
      outcome: play_continues_after_injury_call
      question: Does play still continue at this moment?
      when: injury_disc_in_air and disc_now in [flying, tipped]
      is: yes
      otherwise: no
      checked: 5a23ba1068e5
    injury_result:
      from: [70, 69]
      outcome: result_stands_after_injury
      question: Does the injury stoppage rule provide that the completion or turnover stands in this case?
      when: injury_disc_in_air
      tiers:
      - {when: not injury_from_foul, is: yes}
      - {is: no}
      checked: 036e2d4f5c1e
    call_technical:
      from: [71]
      when: player_notices in [bleeding, open_wound, glass]
      should: calls_technical
      question: Should the player call a technical stoppage?
      checked: e29d4c75164c
    stop_for_technical:
      from: [72, 71]
      when: calls_technical
      must: stops_at_once
      question: Must play stop immediately for a technical stoppage?
      checked: 75c3cc90e217
    alert_players:
      from: [73]
      when: coach_sees_danger
      should: coach_alerts
      question: Should the coach actively alert the players?
      checked: 2e62fc9de4c2
    wound_limit:
      from: [75, 74]
      when: wound_time > 70 seconds
      must: wound_choice in [substituted, time_out]
      checked: ee4008df9aed
    wound_in_time:
      from: [74, 75]
      outcome: wound_within_time
      question: May the player address the wound and stay on without charging their own team with a time-out?
      when: wound_time <= 70 seconds
      is: yes
      otherwise: no
      checked: c3ae8f0e0167
    damaged_disc:
      from: [76]
      outcome: may_stop_to_replace_disc
      question: The disc endangers nobody. May this player call a technical stoppage during play to replace it?
      when: is_thrower and disc_damage is severe
      is: yes
      otherwise: no
      checked: f7b97a8af8db
    after_technical:
      from: [77, 78, 79]
      outcome: technical_result
      question: What happens after the technical stoppage?
      when: technical_timing in [in_air, unnoticed]
      tiers:
      - {when: affected_play, is: the disc goes back to the thrower}
      - {is: the completion or turnover stands}
      checked: ef9a9ad2a4dc
    matching_substitution:
      from: [80]
      outcome: may_match_substitution
      question: May the opposing team substitute that many players in response?
      when: sub_reason in [injury, illegal_equipment, faulty_equipment] and opposing_subs <= 1 player
      is: yes
      otherwise: no
      checked: 9fa09cac2d2c
    substitute_state:
      from: [81, 80]
      outcome: state_taken_by_substitute
      question: What does a substitute take on from the injured player whom they replace?
      is: the full state, including location, possession and stall count
      options: ['location and possession, but with a fresh stall count', 'location only, without possession or stall count']
      checked: 175c9a152f1c
    substitute_call:
      from: [81, 80]
      outcome: calls_by_substitute
      question: Which statement about calls is true of a substitute who replaces an injured player?
      is: they may make a call on that player's behalf
      options: [they may make calls only on their own behalf, they may make no call until the next point]
      checked: f56a09bcf9d3
  other:
  - from: [41]
    kind: unwritten
    why: depends on 18.2.2.1, which is not in the text
- model: large-language-model
  provisions:
  - {id: 9.6, key: 4089386695687201, first: 1, ends: 0-94, context: yes}
  - {id: 20.1, key: 4ac88a5989b6c6e5, first: 2, ends: 0-119}
  - {id: 20.2, key: 8782dfd90ec0116b, first: 3, ends: 0-100 100-193}
  - {id: 20.3, key: d77107e440dee9f3, first: 5, ends: 0-150}
  - {id: 20.3.1, key: 558f2a35056eccf5, first: 6, ends: 0-27 27-43}
  - {id: 20.3.2, key: 7b64f34142e2ee36, first: 8, ends: 0-34}
  - {id: 20.3.3, key: effaa7a71e7a6537, first: 9, ends: 0-28}
  - {id: 20.3.4, key: 9b41e812ab3755d0, first: 10, ends: 0-71}
  - {id: 20.3.5, key: 4075b11203bbbcac, first: 11, ends: 0-112}
  - {id: 20.3.6, key: c2462f26e811ba00, first: 12, ends: 0-112}
  - {id: 20.4, key: 106cc52a423fb119, first: 13, ends: 0-104 104-207 207-277}
  variables:
    signal:
      from: [2]
      choices: {t_hands: a "T" formed with their hands, t_disc: a "T" formed with one hand and the disc, fist: a raised fist
          only, wave: a wave of the disc only}
      says: the player calling the time-out signals it with {}
    calls_aloud:
      from: [2]
      says: the player calls "time-out" to opposition players
      denies: the player says nothing to opposition players
    phase:
      from: [3, 5]
      choices: {before_ready: after the start of the point and before both teams have signalled readiness, ready: after both
          teams have signalled readiness but before the pull, after_pull: 'after the pull, during the point'}
      says: a player wants to call a time-out {}
    role:
      from: [5]
      only if: phase is after_pull
      choices: {thrower: 'the thrower, in possession of the disc', receiver: an offensive player without the disc, defender: a
          defensive player}
      says: the player who wants the time-out is {}
    none_left:
      from: [13]
      says: the team that wants a time-out has no remaining time-outs
      denies: the team that wants a time-out still has a time-out remaining
    substitutes:
      from: [6]
      says: the team makes a substitution following a time-out called after the pull
      denies: the team makes no substitution following a time-out called after the pull
    injury:
      from: [7]
      says: the player whom the team wants to replace at a time-out called after the pull is injured
      denies: the player whom the team wants to replace at a time-out called after the pull is not injured
    restart_place:
      from: [8]
      choices: {pivot: the pivot location, brick: 'the brick mark, away from the pivot location', huddle: 'the spot where
          the team huddled, away from the pivot location'}
      says: following a time-out called after the pull, play is restarted at {}
    same_thrower:
      from: [9]
      says: following a time-out called after the pull, the same player remains the thrower
      denies: following a time-out called after the pull, a different player takes over as the thrower
    offence_stationary:
      from: [10]
      says: following a time-out called after the pull, all offensive players other than the thrower establish a stationary
        position
      denies: following a time-out called after the pull, an offensive player other than the thrower keeps moving and never
        establishes a stationary position
    offence_selected:
      from: [11]
      says: following a time-out called after the pull, the offensive players have selected their positions
      denies: following a time-out called after the pull, the offensive players have not yet selected their positions
    defence_stationary:
      from: [11]
      says: the defensive players establish stationary positions
      denies: the defensive players keep moving and do not establish stationary positions
    marker_switched:
      from: [12]
      says: the marker has been switched during a time-out called after the pull
      denies: the marker stays the same following a time-out called after the pull
    attempts_live:
      from: [13]
      says: the thrower attempts to call a time-out while play is live
      denies: the thrower makes no attempt to call a time-out while play is live
    base_count:
      from: [14, 15]
      only if: attempts_live
      unit: seconds
      type: integer
      min: 1
      max: 9
      name: the stall count on which the marker would have restarted play
      says: with nothing added, the marker would have restarted play on a stall count of {}
  rules:
    form_t:
      from: [2]
      must: signal in [t_hands, t_disc]
      checked: 4e3239b75fc0
    call_aloud:
      from: [2]
      should: calls_aloud
      checked: ead4e83007c7
    who_may_call:
      from: [3, 5, 13]
      outcome: may_call_time_out
      question: May the player call a time-out?
      when: phase is before_ready or (phase is after_pull and role is thrower)
      unless: none_left
      is: yes
      otherwise: no
      unused: [75]
      checked: 790161e684d0
    extension:
      from: [4, 3]
      outcome: pull_time_extension
      question: By how much does a time-out called after the start of a point, before both teams have signalled readiness,
        extend the time until the pull?
      is: 75 seconds
      options: [45 seconds, 60 seconds, 90 seconds]
      checked: 75bc1fb8c1f1
    start:
      from: [5]
      outcome: time_out_start
      question: When does a time-out called after the pull start?
      is: when the "T" is formed
      options: [when the marker acknowledges the call, when the disc is placed on the ground, when all players have stopped
          moving]
      unused: [75]
      checked: 96b719857b52
    length:
      from: [5]
      outcome: time_out_length
      question: How long does a time-out called after the pull last?
      is: 75 seconds
      options: [60 seconds, 90 seconds, 120 seconds]
      checked: 6477d28fad7a
    no_substitution:
      from: [6, 5, 7]
      must not: substitutes
      unless: injury
      question: May the team substitute the player following the time-out?
      unused: [75]
      checked: 2e16e52ad3b3
    restart_at_pivot:
      from: [8, 5]
      must: restart_place is pivot
      unused: [75]
      checked: 150f8cd640fc
    thrower_remains:
      from: [9, 5]
      must: same_thrower
      unused: [75]
      checked: 5b2f208366ef
    offence_sets:
      from: [10, 5, 9]
      must: offence_stationary
      unused: [75]
      checked: c469cfd67d6a
    defence_sets:
      from: [11, 5]
      when: offence_selected
      must: defence_stationary
      question: Must the defensive players establish a stationary position at this moment?
      unused: [75]
      checked: d5dbd910ea5c
    position_order:
      from: [11, 5, 10]
      steps: [have the offensive players select their positions, have the defensive players establish their stationary positions]
      unused: [75]
      checked: d9cb3ccd019a
    stall_restart:
      from: [12, 5]
      amount: highest_restart_count
      question: What is the highest stall count on which play may restart after the time-out?
      tiers:
      - {when: marker_switched, is: 1 second}
      - {is: 9 seconds}
      unit: seconds
      unused: [75]
      checked: fa3c40e515a6
    play_stopped:
      from: [13]
      outcome: effect_on_play
      question: What happens to play when the thrower attempts to call a time-out while play is live and their team has no
        remaining time-outs?
      is: play is stopped
      options: [play continues without a stoppage, play continues until the next pass is caught, play continues unless the
          marker objects]
      checked: 437d07f63b5c
    added_count:
      from: [14, 13]
      amount: resulting_stall_count
      question: What stall count results from the thrower's attempt to call a time-out?
      when: attempts_live and none_left
      is: base_count + 2 seconds
      unit: seconds
      checked: 113d38d12286
    restart_with_check:
      from: [14, 13]
      outcome: restart_method
      question: How is play restarted after the thrower attempts to call a time-out during live play with no time-outs remaining,
        if no turnover results?
      is: with a check
      options: [with a new pull, with a pass and no check]
      unused: [2]
      checked: 6a680e3fd935
    stall_out:
      from: [15, 13, 14]
      outcome: stall_out_turnover
      question: Is there a "stall-out" turnover as a result of an attempted time-out?
      when: attempts_live and none_left and base_count + 2 seconds >= 10 seconds
      is: yes
      otherwise: no
      checked: 7d0998ccf1e2
