# yaml-language-server: $schema=../gymc/compiler/rules/spec.schema.json
title: Saltmarsh Marina fees and bylaws

variables:
  length: {unit: metres, min: 4, max: 24, step: 0.1, name: the length of the boat, says: "the boat is {} long"}
  nights: {counts: night, min: 1, max: 28, says: "the boat stays for {}"}
  berth:
    choices: {pontoon: a pontoon, quay: the quay, buoy: a buoy}
    says: the boat is moored at {}
  member: the owner is a club member
  lifeboat: the boat is a lifeboat
  electricity: {unit: kWh, max: 400, name: the electricity used, says: "the meter shows {} used"}

  invoiced: {type: date, name: the date of the invoice, says: "the invoice is dated {}"}
  settled: {type: date, name: the date of payment, says: "the invoice is paid on {}"}
  balance: {currency: $, min: 20, max: 2000, step: 10, name: the invoice total}

  speed: {unit: knots, min: 1, max: 16, step: 0.1, says: "the boat travels at {}"}
  racing: the boat is taking part in an approved race
  rescue: the boat is answering a distress call

  age: {type: integer, unit: years, min: 4, max: 40, name: the age of the passenger, says: "the passenger is {} old"}
  wind: {unit: km/h, max: 70, name: the wind speed}
  lifejacket: the passenger is wearing a life jacket
  cabin: the passenger is inside the cabin

  spill: {unit: litres, min: 0.5, max: 20, step: 0.5, name: the volume of the spill, says: "the spill amounts to {}"}
  spilled: {type: date, name: the date of the spill, says: "the spill happens on {}"}
  reported: {type: date, name: the date of the report, says: "the spill is reported on {}"}

  displacement: {unit: tonnes, min: 1, max: 30, step: 0.1, name: the weight of the hull, says: "the hull weighs {}"}
  lifts: {counts: lift, min: 1, max: 4, says: "the owner books {}"}
  insured: {currency: $, min: 10000, max: 900000, step: 5000, name: the insurance cover}

  barbecue: a barbecue is lit on deck
  fuel_dock: {unit: metres, min: 5, max: 90, name: the distance to the fuel dock, says: "the fuel dock is {} away"}
  dog: a dog is on the pontoon
  lead: {says: the dog is on a lead, only if: dog}
  assistance: {says: the dog is an assistance dog, only if: dog}

  # No rule uses these, so scenarios tell them as irrelevant facts.
  hull: {choices: [white, blue, green], name: the colour of the hull}
  flags: {counts: flag, min: 2, max: 12, says: "the clubhouse is flying {}"}
  radio: the harbour office is playing music

assume:
  - settled >= invoiced
  - reported >= spilled

rules:
  - title: Nightly rate
    amount: nightly rate
    by: length
    tiers:
      - {when: berth is buoy, is: $12}
      - {up to: 8 metres, is: $18}
      - {below: 14 metres, is: $27.50}
      - {is: length * $2.40 per metre}

  - title: Berthing fee
    amount: berthing fee
    is: nightly_rate * nights
    at most: $900

  - title: Members
    amount: berthing fee
    overrides: 2
    when: member
    is: 80% of nightly_rate * nights
    at least: $25
    at most: $600
    round: $1

  - title: Electricity
    amount: electricity charge
    by: electricity
    tiers:
      - {up to: 50 kWh, rate: $0.20 per kWh}
      - {up to: 200 kWh, rate: $0.32 per kWh}
      - {rate: $0.45 per kWh}

  - title: Time to pay
    amount: due date
    is: invoiced + 21 days

  - title: Late payment
    amount: late penalty
    by: settled - due_date
    tiers:
      - {up to: 0 days, is: $0}
      - {up to: 14 days, is: 5% of balance}
      - {is: 10% of balance + $15}
    round up: $1

  - title: Speed
    text: No boat may travel faster than 5 knots, unless it is a lifeboat or is answering a distress call.
    must not: speed > 5 knots
    unless: [lifeboat, rescue]

  - title: Races
    overrides: 7
    when: racing
    may: speed <= 12 knots

  - title: Life jackets
    when:
      any: [age < 14 years, wind >= 40 km/h]
    must: lifejacket
    unless: cabin

  - title: Reporting spills
    when: spill > 2 litres
    must: reported is no later than 7 days after spilled

  - title: Large spills
    overrides: 10
    when: spill >= 10 litres
    must: reported is no later than 2 days after spilled

  - title: Heavy boats
    term: heavy boat
    says: the boat counts as heavy
    is: displacement > 12 tonnes

  - title: Crane
    amount: crane fee
    tiers:
      - {when: heavy_boat, is: lifts * displacement * $14 per tonne}
      - {is: lifts * $120}
    round: $5

  - title: Insurance
    must: insured >= max($100,000, displacement * $25,000 per tonne)

  - title: Barbecues
    must not: barbecue
    unless: fuel_dock is at least 30 metres

  - title: Dogs
    when: dog
    must: lead
    unless: assistance

  - title: Refuelling
    steps: [stop the engine, put the passengers ashore, open the filler cap, start the pump]

  - {term: visitor, means: a boat that has no annual contract with the marina}
  - {term: tender, means: a small boat that is used to reach a moored one}
  - {term: fairway, means: the marked channel between the entrance and the inner basin}
  - {term: season, means: the period from the first day of April to the last day of October}

examples:
  - given: {length: 8, nights: 3, berth: pontoon, member: no}
    amounts: {nightly rate: $18, berthing fee: $54}
  - given: {length: 15.5, nights: 4, berth: quay, member: yes}
    amounts: {berthing fee: $119}
  - given: {electricity: 260}
    amounts: {electricity charge: $85}
  - given: {invoiced: 2026-03-02, settled: 2026-04-07, balance: $250}
    amounts: {due date: 2026-03-23, late penalty: $40}
  - given: {speed: 11 knots, racing: yes}
    verdict: complies
    by: 8
  - given: {speed: 10 km/h, racing: no, lifeboat: no}
    verdict: undetermined
  - given: {spill: 10, spilled: 2026-06-01, reported: 2026-06-04}
    verdict: violates
    by: 11
