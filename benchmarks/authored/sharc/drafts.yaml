format_version: 3
excerpts:
- model: large-language-model
  provisions:
  - {id: 1, key: 5e4cc2b8474ad749, first: 1, ends: 0-69 70-115 116-161 162-194 195-222}
  - {id: 2, key: 44d38a601714c5f6, first: 6, ends: 0-157}
  - {id: 3, key: 98552c10ec5dff23, first: 7, ends: 0-124 124-221}
  - {id: 4, key: c103511b066cfe61, first: 9, ends: 0-28 29-60 61-129 130-252}
  - {id: 5, key: 983f11d44ad68142, first: 13, ends: 0-149}
  - {id: 6, key: 6baab38a79c1ac44, first: 14, ends: 0-94}
  - {id: 7, key: d48537d6cc3ed45d, first: 15, ends: 0-44 45-68 69-79 80-123}
  - {id: 8, key: eeb4cf827aded799, first: 19, ends: 0-108}
  - {id: 9, key: 9607affb61cdcff3, first: 20, ends: 0-24 25-65 66-76 77-99 100-126}
  - {id: 10, key: f71224409759d8a5, first: 25, ends: 0-283}
  - {id: 11, key: f1c23c0e5f0db762, first: 26, ends: 0-60 60-105 105-186}
  - {id: 12, key: 137326d66f9bedd0, first: 29, ends: 0-127}
  - {id: 13, key: b1cd9f0391c48463, first: 30, ends: 0-23 24-53 54-74 75-98 99-231}
  - {id: 14, key: 25457844f789bcec, first: 35, ends: 1-77}
  - {id: 15, key: 95acac347130d142, first: 36, ends: 0-94 94-134 134-227}
  - {id: 16, key: 3918781e01c82685, first: 39, ends: 0-58}
  - {id: 17, key: 6e720feef7b66798, first: 40, ends: 0-54}
  - {id: 18, key: 53462e6fa83ffe9a, first: 41, ends: 0-82 82-103 103-110 111-185 186-279}
  - {id: 19, key: 09f8ab890ef6f562, first: 46, ends: 0-203 203-224 224-304}
  - {id: 20, key: e42a32b605caccc9, first: 49, ends: 0-131 131-244}
  - {id: 21, key: 37807bb0ff749d6f, first: 51, ends: 0-112 112-173}
  - {id: 22, key: 6936aa25d12f0d00, first: 53, ends: 0-33 33-70 70-124}
  - {id: 23, key: ec67ba6e1f9ef2f2, first: 56, ends: 2-23 23-76 77-156 156-272 272-295}
  - {id: 24, key: 98f132a04c88f168, first: 61, ends: 0-98}
  - {id: 25, key: 80b5768a11d948ef, first: 62, ends: 0-114}
  - {id: 26, key: 5eec97cc2194ca2e, first: 63, ends: 0-82}
  - {id: 27, key: fcf3b77911bc440e, first: 64, ends: 0-78}
  - {id: 28, key: 663bdfabf7a67982, first: 65, ends: 0-74 74-178}
  - {id: 29, key: fe43a50a334c7965, first: 67, ends: 0-66 66-96}
  - {id: 30, key: 559c5d012e0fb9ac, first: 69, ends: 0-166 166-294}
  - {id: 31, key: 42b92b51f57754d3, first: 71, ends: 0-54 55-66 67-116 117-135}
  - {id: 32, key: 9f79c55d6d92d6bc, first: 75, ends: 0-81 82-143 144-200}
  - {id: 33, key: 6be88400b60b9f99, first: 78, ends: 0-113}
  - {id: 34, key: cecf9152a43cae52, first: 79, ends: 0-140 140-238 238-385}
  - {id: 35, key: 0def8e87db79605e, first: 82, ends: 0-48 48-109}
  - {id: 36, key: 818f940f0f5c8cd6, first: 84, ends: 0-63 63-92 93-127 128-153 154-252}
  - {id: 37, key: 420bace582aacea9, first: 89, ends: 0-39 40-68 69-104}
  - {id: 38, key: 866bf29bf7bb4416, first: 92, ends: 0-180}
  - {id: 39, key: 28242b12be94012a, first: 93, ends: 0-69}
  - {id: 40, key: d6d6a8ea8eadebbc, first: 94, ends: 0-91}
  - {id: 41, key: 3a5730a9889847e4, first: 95, ends: 0-98 98-153 153-194 194-416 416-469 469-623 623-692 692-787}
  variables:
    charity_item:
      from: [2, 3, 4, 5]
      choices: {talking: equipment for making talking books, lifeboat: a lifeboat, fuel: fuel for a lifeboat, medicine: medicine,
        ingredients: ingredients for medicine, models: resuscitation training models, desks: office desks, coffee: a coffee
          machine}
      says: the seller is selling {}
    buyer_charity:
      from: [1]
      says: the buyer is an eligible charity
      denies: the buyer is a commercial company
    mother_veteran:
      from: [6]
      says: the child's mother is a Vietnam Veteran
      denies: the child's mother is not a Vietnam Veteran
    birth_defect:
      from: [6]
      says: the child has a birth defect
      denies: the child has no birth defect
    active_duty:
      from: [8]
      says: the person has served on active duty
      denies: the person has never served on active duty
    benefit_months:
      from: [8]
      unit: months
      type: integer
      min: 6
      max: 60
      name: the total length of education benefits sought
      says: the person seeks a total of {} of education benefits
    honorable:
      from: [10]
      says: the veteran has an Honorable Discharge
      denies: the veteran does not have an Honorable Discharge
    diploma:
      from: [11]
      says: the veteran has a High School Diploma or its equivalent
      denies: the veteran has no High School Diploma or equivalent
    credit_hours:
      from: [11]
      unit: hours
      type: integer
      min: 0
      max: 24
      name: the veteran's college credit
      says: the veteran has {} of college credit
    va_category:
      from: [12]
      says: the veteran falls under one of the categories on the VA Montgomery GI Bill Active Duty page
      denies: the veteran falls under none of the categories on the VA Montgomery GI Bill Active Duty page
    intermediary:
      from: [14]
      says: the organisation is an intermediary organisation
      denies: the organisation is not an intermediary organisation
    tc689:
      from: [14]
      says: the organisation has a completed TC689
      denies: the organisation has no completed TC689
    calculator_query:
      from: [16, 17, 18]
      choices: {which: what benefits they could get, claim: how to claim benefits, work: how their benefits will be affected
          if they start work, passport: how to renew a passport, car: what their car is worth}
      says: the person wants to find out {}
    low_income:
      from: [19]
      says: the person is on a low income
      denies: the person is not on a low income
    on_benefits:
      from: [19]
      says: the person is on benefits
      denies: the person gets no benefits
    zero_item:
      from: [21, 22, 23, 24]
      choices: {medical: medical equipment, veterinary: veterinary equipment, scientific: scientific equipment, ambulance: an
          ambulance, disabled: goods for disabled people, vehicle: a motor vehicle for medical use, stationery: office stationery,
        sales_car: a car for a sales team}
      says: the sale is of {}
    native:
      from: [25]
      says: the applicant is a Native American
      denies: the applicant is not a Native American or American Indian
    accredited:
      from: [25]
      says: the applicant has been accepted or enrolled in an accredited degree program
      denies: the applicant has not been accepted or enrolled in any accredited degree program, college or university
    health_field:
      from: [25]
      says: the applicant's chosen field of study is health care
      denies: the applicant's chosen field of study is architecture
    tribe_self:
      from: [25]
      says: the applicant is enrolled in a federally recognized American Indian tribe or Alaska Native village
      denies: the applicant is not enrolled in any federally recognized tribe or Alaska Native village
    tribe_family:
      from: [25]
      says: a member of the applicant's family is enrolled in a federally recognized American Indian tribe or Alaska Native
        village
      denies: no relative of the applicant is enrolled in a federally recognized tribe or Alaska Native village
    uk_resident:
      from: [26]
      says: the pensioner is a UK resident
      denies: the pensioner is not a UK resident
    civil_service:
      from: [28]
      says: the pension is a UK civil service pension
      denies: the pension is an ordinary private pension
    occupier:
      from: [29, 69, 79, 95]
      choices: {homeowner: a homeowner, renter: a renter, guest: a house guest who neither owns nor rents a home}
      says: the applicant is {}
    physical_damage:
      from: [29]
      says: the applicant has sustained physical damage to property
      denies: the applicant has sustained no physical damage to property
    declared_area:
      from: [29, 69]
      says: the applicant is located in a county that has been declared a disaster area
      denies: the applicant is located outside any declared disaster area
    fully_covered:
      from: [70]
      says: the applicant's losses are fully covered by insurance or other recoveries
      denies: the applicant has losses that insurance and other recoveries do not fully cover
    earnings:
      from: [31]
      currency: £
      min: 60
      max: 250
      name: the woman's average weekly earnings
      says: the woman earns on average {} a week
    notice:
      from: [32, 91]
      says: the woman gives her employer the correct notice
      denies: the woman does not give her employer the correct notice
    proof:
      from: [33]
      says: the woman gives proof that she is pregnant
      denies: the woman gives no proof that she is pregnant
    weeks_worked:
      from: [34]
      unit: weeks
      type: integer
      min: 10
      max: 60
      name: the woman's continuous service continuing into the qualifying week
      says: the woman has worked for her employer continuously for {} continuing into the qualifying week
    deducts:
      from: [36]
      says: the employer takes money from the final pay of a worker who has taken more leave than their entitlement
      denies: the employer takes nothing from the final pay of a worker who has taken more leave than their entitlement
    written_agreement:
      from: [37]
      says: the employer and the worker agreed beforehand in writing that leave taken beyond the entitlement would be deducted
        from final pay
      denies: the employer and the worker never agreed in writing that leave taken beyond the entitlement would be deducted
        from final pay
    leave_rules_place:
      from: [38]
      choices: {contract: in the employment contract, handbook: in the company handbook, intranet: on the intranet site, spoken: only
          by word of mouth, nowhere: nowhere}
      says: the employer's rules on taking more leave than the entitlement are outlined {}
    months_away:
      from: [39]
      unit: months
      type: integer
      min: 2
      max: 24
      name: the time the claimant expects to be away
      says: the tax credits claimant expects to be abroad for {}
    animal_class:
      from: [40, 84]
      choices: {annex_a: Annex A, annex_b: Annex B, annex_c: Annex C, annex_d: Annex D}
      says: the goods for export are made from an animal classed as {}
    antique:
      from: [86]
      says: the goods are antiques
      denies: the goods are not antiques
    made_year:
      from: [86]
      only if: antique
      type: year
      min: 1900
      max: 1965
      name: the year the goods were made
      says: the goods were made in {}
    goods_use:
      from: [87, 88]
      choices: {selling: selling the goods for profit, advertising: displaying the goods to promote a shop, gift: giving the
          goods away, research: using the goods for non-commercial scientific research, education: showing the goods in a
          non-commercial educational display}
      says: the exporter is {}
    applies_article10:
      from: [84]
      says: the exporter applies for an Article 10 certificate
      denies: the exporter does not apply for an Article 10 certificate
    long_trip:
      from: [41, 42]
      says: the claimant's trip abroad is going to last longer than 12 weeks
      denies: the claimant's trip abroad is going to last less than 8 weeks
    contacts_office:
      from: [41]
      says: the claimant contacts the Tax Credit Office within a month
      denies: the claimant does not contact the Tax Credit Office within a month
    uk_benefits:
      from: [44]
      says: the claimant gets UK benefits or State Pension
      denies: the claimant gets no State Pension and no UK benefits besides tax credits
    europe_with_child:
      from: [44]
      says: the claimant lives in another European country with a child
      denies: the claimant does not live with a child in another European country
    works_ni:
      from: [45]
      says: the claimant works and pays National Insurance contributions in the UK
      denies: the claimant does not work or pay National Insurance contributions in the UK
    family_europe:
      from: [45]
      says: the claimant's family lives in another European country
      denies: none of the claimant's family lives in another European country
    care_for:
      from: [46, 47]
      choices: {covered: a covered birth defect other than Spina Bifida, associated: a condition associated with a covered
          birth defect other than Spina Bifida, spina_bifida: Spina Bifida, injury: a sports injury unrelated to any birth
          defect}
      says: the child of a woman Vietnam Veteran receives medical care for {}
    deferred_extra:
      from: [49]
      says: the deceased had deferred their State Pension and built up an extra amount
      denies: the deceased never deferred their State Pension
    survivor:
      from: [49]
      choices: {spouse: spouse, civil_partner: civil partner, sibling: sibling, friend: friend}
      says: the survivor was the deceased's {}
    remarried:
      from: [50]
      says: the survivor has married or formed a civil partnership since the death
      denies: the survivor has not married or formed a civil partnership since the death
    pension_age:
      from: [50]
      says: the survivor has reached State Pension age
      denies: the survivor has not yet reached State Pension age
    in_commuting_area:
      from: [51, 52]
      says: the health care facility is within a reasonable commuting area
      denies: the health care facility is outside the commuting area
    covered_travel:
      from: [51]
      says: the trip is covered travel to and from the patient's health care facility
      denies: the trip is not a kind of travel that VA covers
    preauthorized:
      from: [52]
      says: the patient gets preauthorization for the travel
      denies: the patient gets no preauthorization for the travel
    file_size:
      from: [53, 54]
      unit: MB
      min: 1
      max: 25
      name: the size of the attachment
      says: the attachment's size is {}
    consumes:
      from: [58]
      says: the customer consumes a retail marijuana product inside a retail marijuana establishment
      denies: the customer consumes no marijuana product inside the retail marijuana establishment
    chapter_exception:
      from: [57]
      says: another provision of the chapter expressly permits consumption there in this case
      denies: no other provision of the chapter permits consumption there
    allows_consumption:
      from: [59]
      says: the retail marijuana establishment lets customers consume retail marijuana on its licensed premises
      denies: the retail marijuana establishment lets nobody consume marijuana on its licensed premises
    tax_agreement:
      from: [61]
      says: the country where the person lives has a double taxation agreement with the UK
      denies: the country where the person lives has no double taxation agreement with the UK
    voluntary_sector:
      from: [62]
      says: the adviser works in the voluntary sector
      denies: the adviser works in the commercial sector
    many_clients:
      from: [62]
      says: the adviser acts for many people
      denies: the adviser acts for just one person
    texts:
      from: [63]
      says: the driver texts while behind the wheel
      denies: the driver does not text while behind the wheel
    refugee:
      from: [64]
      says: the traveller has refugee or asylee status
      denies: the traveller has neither refugee nor asylee status
    green_card:
      from: [64]
      says: the traveller is a lawful permanent resident
      denies: the traveller is not a lawful permanent resident
    authorised:
      from: [65, 66]
      says: the caller has been authorised to talk about the claimant's tax credits
      denies: the caller holds no authorisation to talk about the claimant's tax credits
    confirms_identity:
      from: [66]
      says: the claimant confirms their identity at the start of this call
      denies: the claimant does not confirm their identity on this call
    says_happy:
      from: [66]
      says: the claimant says at the start of this call that they are happy for the caller to act for them
      denies: the claimant does not say on this call that they are happy for the caller to act for them
    asp_record:
      from: [67]
      says: the person's pension record shows them as eligible for the Additional State Pension
      denies: the person's pension record shows them as not eligible for the Additional State Pension
    contracted_out:
      from: [68]
      says: the person has contracted out of the Additional State Pension
      denies: the person has never contracted out of the Additional State Pension
    birth_event:
      from: [72, 73, 74]
      choices: {early: is born early, stillborn: is stillborn, dies: dies after being born}
      says: the baby {}
    pregnancy_week:
      from: [73]
      only if: birth_event is stillborn
      unit: weeks
      type: integer
      min: 20
      max: 38
      sharp: no
      name: the week of pregnancy in which the stillbirth happens
      says: counting the week in which the stillbirth happens, the pregnancy has run for {}
    equipment_buyer:
      from: [76, 77]
      choices: {rescue: a charity that provides rescue services to people, animal_aid: a charity that provides first aid to
          animals, donor: someone buying it specifically to donate to a first aid charity, private: someone buying it for
          their own use, clinic: a commercial clinic buying it for its own use}
      says: the medical or veterinary equipment is sold to {}
    surrogacy:
      from: [78]
      says: the woman is having her child through a surrogate
      denies: the woman is giving birth to her child herself
    employee:
      from: [90]
      says: the woman is an employee
      denies: the woman is a 'worker' and not an employee
    loan_amount:
      from: [79]
      currency: $
      min: 5000
      max: 70000
      step: 1000
      name: the personal property loan requested
      says: the applicant asks for a personal property loan of {}
    lost_item:
      from: [79, 80, 81]
      choices: {clothing: everyday clothing, furniture: ordinary furniture, appliances: appliances, automobile: the family
          car, antiques: antiques, collection: a stamp collection, boat: a pleasure boat, rv: a recreational vehicle, fur: fur
          coats, roof: the roof of the house}
      says: the loan is to replace {} that the disaster destroyed
    paid_agent:
      from: [82]
      says: the representative is a paid agent
      denies: the representative is an unpaid helper
    form_authorisation:
      from: [82, 83]
      says: the representative has got authorisation using form 64-8
      denies: the representative has not got authorisation yet
    turn2us_topic:
      from: [92]
      choices: {income: income-related benefits, tax_credits: tax credits, council_tax: Council Tax Reduction, carers: Carer's
          Allowance, universal: Universal Credit, hours: how changing working hours affects benefits, start_work: how starting
          work affects benefits, visas: visa applications, vehicle_tax: vehicle tax}
      says: the person wants information on {}
    driver_age:
      from: [93]
      unit: years
      type: integer
      min: 16
      max: 24
      name: the driver's age
      says: the driver is {} old
    uses_device:
      from: [93]
      says: the driver uses a portable electronic device to make a call while driving
      denies: the driver uses no portable electronic device while driving
    thinks_overpaid:
      from: [94]
      says: the person thinks they have overpaid National Insurance
      denies: the person thinks they have paid the right amount of National Insurance
    home_type:
      from: [95, 101, 102]
      choices: {primary: the owner's primary residence, secondary: the owner's secondary home, vacation: the owner's vacation
          property, rental: a qualified rental property that the owner lets to tenants}
      says: the damaged property is {}
    home_loan:
      from: [95]
      currency: $
      min: 50000
      max: 320000
      step: 5000
      name: the home disaster loan requested
      says: the owner asks for {} to restore the property to its pre-disaster condition
    upgrades:
      from: [96]
      says: the homeowner uses the disaster loan for an upgrade or addition to the home
      denies: the homeowner uses none of the disaster loan for upgrades or additions
    code_requires:
      from: [97]
      says: the building code requires the upgrade or addition in question
      denies: no building authority or code requires any upgrade or addition
    credit_elsewhere:
      from: [98]
      says: the applicant has credit available elsewhere
      denies: the applicant has no credit available elsewhere
    substantial_uninsured:
      from: [98]
      says: the applicant has suffered substantial disaster damage not covered by insurance
      denies: the applicant has no substantial uninsured disaster damage
    intends_repair:
      from: [98]
      says: the applicant intends to repair the damage
      denies: the applicant does not intend to repair the damage
    refinance_amount:
      from: [98]
      currency: $
      min: 40000
      max: 300000
      step: 5000
      name: the amount to be refinanced
      says: the applicant wants {} of a previous mortgage refinanced
    verified_losses:
      from: [100]
      currency: $
      min: 20000
      max: 1300000
      step: 5000
      name: the verified losses
      says: the verified losses are {}
  assume: [not europe_with_child or family_europe]
  rules:
    zero_vat_charity:
      from: [1, 2, 3, 4, 5]
      outcome: listed_charity_sale
      question: Is this one of the listed sales to which the seller may be able to apply zero VAT?
      when: buyer_charity and charity_item in [talking, lifeboat, fuel, medicine, ingredients, models]
      is: yes
      otherwise: no
      checked: abdd4e389182
    veteran_child:
      from: [6]
      outcome: child_may_be_eligible
      question: Is the child in the group that may be eligible for VA-financed health care under this rule?
      when: mother_veteran and birth_defect
      is: yes
      otherwise: no
      checked: 855b333e11b2
    mgib_months:
      from: [8]
      outcome: mgib_can_provide
      question: Is this request within what the MGIB-Active Duty program provides?
      when: active_duty and benefit_months <= 36 months
      is: yes
      otherwise: no
      checked: 75c8a98f8d0f
    eligible_veteran:
      from: [9, 10, 11, 12]
      outcome: may_be_eligible_veteran
      question: Does the veteran meet the listed conditions for being an eligible Veteran?
      when: honorable and (diploma or credit_hours >= 12 hours) and va_category
      is: yes
      otherwise: no
      unused: [4]
      checked: 0cc3e935e6f8
    no_grants:
      from: [13]
      outcome: federal_grants_to_individuals
      question: For which of starting a business and covering personal expenses does the federal government offer grants to
        individuals?
      is: for neither
      options: [for both, only for starting a business, only for personal expenses]
      checked: 23645273ad88
    urgent_authorisation:
      from: [14]
      outcome: urgent_online
      question: Can the organisation get urgent authorisation online?
      when: intermediary and tc689
      is: yes
      otherwise: no
      checked: 7a72459a19a8
    calculator:
      from: [15, 16, 17, 18]
      outcome: calculator_use
      question: Is this one of the listed things to use an independent benefits calculator for?
      when: calculator_query in [which, claim, work]
      is: yes
      otherwise: no
      checked: 5c08dbdf4a38
    council_tax:
      from: [19]
      outcome: apply_council_tax_reduction
      question: Is the person among those told to apply to their local council for Council Tax Reduction?
      when: low_income or on_benefits
      is: yes
      otherwise: no
      checked: 21db1dbd2088
    zero_rate_items:
      from: [20, 21, 22, 23, 24]
      outcome: listed_zero_item
      question: Is this one of the items listed as eligible for the zero rate?
      when: zero_item in [medical, veterinary, scientific, ambulance, disabled, vehicle]
      is: yes
      otherwise: no
      checked: 1de348801528
    native_program:
      from: [25]
      outcome: qualifies_study_program
      question: Does the applicant meet the general requirements of the benefit program for students?
      when: native and accredited and health_field and (tribe_self or tribe_family)
      is: yes
      otherwise: no
      checked: 84d51a375a0f
    pension_abroad:
      from: [26, 28]
      outcome: uk_tax_on_pension
      question: Would UK tax normally apply to this pension?
      when: civil_service or not uk_resident
      tiers:
      - {when: civil_service, is: yes}
      - {is: no}
      checked: 374e808279f1
    disaster_qualify:
      from: [29]
      outcome: qualifies_disaster_program
      question: Does the applicant qualify for the disaster benefit program?
      when: occupier in [homeowner, renter] and physical_damage and declared_area
      is: yes
      otherwise: no
      checked: 71c89a874049
    smp:
      from: [30, 31, 32, 33, 34]
      outcome: qualifies_smp
      question: Does the woman qualify for Statutory Maternity Pay?
      when: earnings >= £113 and notice and proof and weeks_worked >= 26 weeks
      is: yes
      otherwise: no
      unused: [15]
      checked: 838c0e373e4e
    leave_deduction:
      from: [36, 37]
      must not: deducts
      unless: written_agreement
      question: If the worker has taken more leave than their entitlement, may the employer take money from their final pay
        for it?
      checked: fa9af16a823c
    leave_rules:
      from: [38, 36]
      should: leave_rules_place in [contract, handbook, intranet]
      checked: 6331a0134d68
    away_a_year:
      from: [39]
      outcome: stop_for_year_away
      question: Does the rule about being away for a year stop the claimant's tax credits?
      when: months_away >= 1 year
      is: yes
      otherwise: no
      checked: b55bd15deb30
    class_bcd:
      from: [40]
      outcome: nothing_needed_by_class
      question: Is the animal in one of the classes for which the exporter does not need to do anything?
      when: animal_class in [annex_b, annex_c, annex_d]
      is: yes
      otherwise: no
      checked: 62a785ac6b34
    long_trip_contact:
      from: [41]
      when: long_trip
      must: contacts_office
      question: Must the claimant contact the Tax Credit Office within a month about the trip?
      unused: [8, 12]
      checked: abe0224cfd23
    long_trip_end:
      from: [42, 41, 43, 44, 45]
      outcome: credits_end
      question: Will the claimant's tax credits end because of the trip?
      when: long_trip
      unless: (uk_benefits and europe_with_child) or (works_ni and family_europe)
      is: yes
      otherwise: no
      unused: [8, 12]
      checked: 1a8a2cda9838
    cwvv_care:
      from: [46, 47]
      outcome: cwvv_reimburses
      question: Does the CWVV program reimburse this care?
      when: care_for in [covered, associated]
      is: yes
      otherwise: no
      checked: b9202bb26c87
    cwvv_admin:
      from: [48]
      outcome: cwvv_administrator
      question: Who administers the CWVV program?
      is: the Chief Business Office Purchased Care
      options: [the Small Business Administration, the Defense Health Agency, the Social Security Administration]
      checked: 993e93d6c7ec
    deferred_pension:
      from: [49, 50]
      outcome: survivor_gets_extra
      question: Can the survivor get the extra State Pension or a lump sum now?
      when: deferred_extra and survivor in [spouse, civil_partner] and pension_age
      unless: remarried
      is: yes
      otherwise: no
      checked: e4c390dd3103
    travel_reimbursement:
      from: [51, 52]
      outcome: travel_reimbursable
      question: Can VA reimburse the travel expenses?
      when: covered_travel and (in_commuting_area or preauthorized)
      is: yes
      otherwise: no
      checked: 64e13a845439
    travel_preauthorization:
      from: [52, 51]
      when: not in_commuting_area
      must: preauthorized
      question: Must the patient get preauthorization for the travel?
      checked: b5fda67f45e1
    attachment_size:
      from: [53]
      must: file_size < 10 MB
      checked: 6dd72e184a9c
    large_attachment:
      from: [54, 53]
      outcome: attachment_handling
      question: What should the sender do with the file?
      when: file_size != 10 MB
      tiers:
      - {when: file_size > 10 MB, is: compress it or send it by post}
      - {is: attach it as it is}
      checked: 100f56bdbd0a
    no_consumption:
      from: [58, 57]
      must not: consumes
      unless: chapter_exception
      question: May the customer consume retail marijuana products in the establishment?
      checked: 8ca6b3dbfd1a
    no_allowing:
      from: [59]
      must not: allows_consumption
      checked: 0cddcd1d4417
    double_tax:
      from: [61]
      outcome: double_tax_warning
      question: Does the warning about possibly paying tax in both countries apply to this person?
      when: not tax_agreement
      is: yes
      otherwise: no
      checked: 75f9c747a3b5
    register_intermediary:
      from: [62]
      outcome: write_to_register
      question: Is the adviser told to write to the Tax Credit Office to register as an intermediary organisation?
      when: voluntary_sector and many_clients
      is: yes
      otherwise: no
      checked: dd266b3f4358
    texting:
      from: [63]
      must not: texts
      checked: 057d5052b6f5
    refugee_document:
      from: [64]
      outcome: meets_refugee_condition
      question: Does the traveller meet this listed condition for a Refugee Travel Document?
      when: refugee and not green_card
      is: yes
      otherwise: no
      checked: 964faf4147af
    talk_for_another:
      from: [65, 66]
      outcome: may_discuss_credits
      question: May the caller talk to the Tax Credit Office about the claimant's tax credits on this call?
      when: authorised or (confirms_identity and says_happy)
      is: yes
      otherwise: no
      checked: e28e38c89300
    additional_pension:
      from: [67, 68]
      outcome: gets_asp_automatically
      question: Does the person get the Additional State Pension automatically?
      when: asp_record
      unless: contracted_out
      is: yes
      otherwise: no
      checked: b1c1fb62376e
    sba_assistance:
      from: [69, 70]
      outcome: sba_loan_available
      question: Is SBA's low-interest, long-term loan assistance available to the applicant?
      when: occupier in [homeowner, renter] and declared_area and not fully_covered
      is: yes
      otherwise: no
      checked: df4f0fd42e45
    still_get_smp:
      from: [71, 72, 73, 74]
      outcome: still_gets_maternity
      question: Is this one of the listed cases in which the mother can still get Statutory Maternity Leave and SMP?
      when: birth_event in [early, dies] or (birth_event is stillborn and pregnancy_week >= 24 weeks)
      is: yes
      otherwise: no
      checked: be3272ce5509
    rescue_equipment:
      from: [75, 76, 77]
      outcome: listed_equipment_buyer
      question: Is this one of the listed buyers for whom the seller may be able to zero-rate other medical and veterinary
        equipment?
      when: equipment_buyer in [rescue, animal_aid, donor]
      is: yes
      otherwise: no
      checked: 2c82a659dbc5
    maternity_leave:
      from: [89, 90, 91, 78]
      outcome: qualifies_maternity_leave
      question: Does the woman qualify for Statutory Maternity Leave?
      when: employee and notice
      unless: surrogacy
      is: yes
      otherwise: no
      checked: 4e8114a456d1
    surrogacy_leave:
      from: [78]
      outcome: leave_after_surrogacy
      question: What could a parent who has a child through surrogacy get?
      is: Statutory Adoption Leave and Pay
      options: [Statutory Maternity Leave only, Statutory Maternity Leave and Pay, both Statutory Maternity Leave and Adoption
          Leave]
      checked: 6db438dd1416
    personal_property_loan:
      from: [79, 80, 81]
      outcome: may_borrow_personal
      question: May the applicant borrow this amount for this purpose under the personal property loan?
      when: occupier in [homeowner, renter] and loan_amount <= $40000 and lost_item in [clothing, furniture, appliances, automobile]
      is: yes
      otherwise: no
      checked: e990ed62bcdb
    agent_form:
      from: [82]
      outcome: use_agent_form
      question: Is the representative told to use form 64-8 to get authorisation?
      when: paid_agent
      is: yes
      otherwise: no
      unused: [64, 8]
      checked: 1c29b562abaa
    priority_line:
      from: [83, 82]
      outcome: may_use_priority_line
      question: Can the representative use the Agent Priority Line to contact the Tax Credit Office?
      when: paid_agent and form_authorisation
      is: yes
      otherwise: no
      unused: [64, 8]
      checked: 632a06f5a37e
    article_10:
      from: [84, 85, 86, 87, 88, 40]
      when: animal_class is annex_a
      must: applies_article10
      unless: (antique and made_year < 1947) or goods_use in [gift, research, education]
      question: Must the exporter apply for an Article 10 certificate?
      checked: f0ea244bbcc1
    turn2us:
      from: [92]
      outcome: turn2us_lists_topic
      question: Is this one of the topics listed for Turn2us?
      when: turn2us_topic in [income, tax_credits, council_tax, carers, universal, hours, start_work]
      is: yes
      otherwise: no
      checked: 168125853302
    young_driver_device:
      from: [93]
      when: driver_age < 18 years
      must not: uses_device
      question: Under the age-based ban, may the driver use a portable electronic device to make a call?
      checked: b76779a83fd9
    ni_refund:
      from: [94]
      outcome: may_apply_ni_refund
      question: Does this rule invite the person to apply to HMRC to check their record and claim a refund?
      when: thinks_overpaid
      is: yes
      otherwise: no
      checked: 9d460239d470
    home_loan_limit:
      from: [95, 101]
      outcome: may_apply_home_loan
      question: May the owner apply for a home disaster loan of this amount for this property?
      when: home_type is primary and home_loan <= $200000
      is: yes
      otherwise: no
      checked: 8297fd6babdc
    no_upgrades:
      from: [96, 97]
      must not: upgrades
      unless: code_requires
      question: May the homeowner use the loan for an upgrade or addition to the home?
      checked: 5dfca7407381
    refinancing:
      from: [98, 99]
      outcome: refinancing_possible
      question: Does the request meet the stated conditions under which SBA may be able to refinance the mortgage?
      when: not credit_elsewhere and substantial_uninsured and intends_repair and refinance_amount <= $200000
      is: yes
      otherwise: no
      checked: 5ac79ae3966c
    mitigation_increase:
      from: [100]
      amount: max_protection_increase
      question: By how much at most may the loan be increased to protect the property from future disasters of the same kind?
      is: 20% of verified_losses
      at most: $200000
      checked: 420f9697f134
    which_program:
      from: [101, 102, 95]
      outcome: loan_program
      question: Which disaster loan may be open for this property?
      tiers:
      - {when: home_type is primary, is: a home disaster loan}
      - {when: home_type is rental, is: a business disaster loan}
      - {is: neither the home nor the business loan}
      unused: ['200,000']
      checked: 33ecf0afb273
  other:
  - from: [7]
    kind: background
    why: purpose of the program
  - from: [27]
    kind: background
    why: a caution about foreign tax with no test
  - from: [35]
    kind: unwritten
    why: list item without its lead-in, so neither ban nor permission is stated
  - from: [55]
    kind: background
    why: describes the upload screen
  - from: [56, 60]
    kind: background
    why: heading and source note
- model: large-language-model
  provisions:
  - {id: 42, key: 94897bee9d98f942, first: 1, ends: 0-153 153-191}
  - {id: 43, key: 5fb27ee1221ddf0b, first: 3, ends: 0-158 158-262}
  - {id: 44, key: 0ffcc3737bf33c23, first: 5, ends: 0-39 40-47 48-102 103-160 161-209}
  - {id: 45, key: d5f7ef58c1db3127, first: 10, ends: 0-88 88-117}
  - {id: 46, key: 15c134c999181470, first: 12, ends: 0-74}
  - {id: 47, key: 7fdd1b1ad4e528cf, first: 13, ends: 0-128}
  - {id: 48, key: ebd24bdc2ad76aaa, first: 14, ends: 0-67 67-102}
  - {id: 49, key: 7ba150910c9cd5d0, first: 16, ends: 0-16}
  - {id: 50, key: 8269dc2f55d61427, first: 17, ends: 0-63 63-152 153-214 215-322 323-429}
  - {id: 51, key: 875e64cc5413758c, first: 22, ends: 0-30}
  - {id: 52, key: b5f59b2026126122, first: 23, ends: 0-34 34-108}
  - {id: 53, key: 278927728c222dfd, first: 25, ends: 0-39 40-54}
  - {id: 54, key: ecc7555ed74c7722, first: 27, ends: 0-55 55-128}
  - {id: 55, key: e60583d9434a097a, first: 29, ends: 0-105 105-192}
  - {id: 56, key: f2a08aa315749a5c, first: 31, ends: 0-95 96-120 121-147}
  - {id: 57, key: b7e517a7be1f83b2, first: 34, ends: 0-43 43-145 145-222 222-382 382-536}
  - {id: 58, key: c8f2e0cb186ba817, first: 39, ends: 0-141 141-323}
  - {id: 59, key: c133edc78244eeca, first: 41, ends: 0-75 75-206 206-256}
  - {id: 60, key: 1cf9f9c04eeee318, first: 44, ends: 0-51 51-108}
  - {id: 61, key: f00dc45837465eb5, first: 46, ends: 0-79 79-162 162-219}
  - {id: 62, key: e27a13fbd706b57f, first: 49, ends: 0-24 25-40 41-69}
  - {id: 63, key: 419b25ceaf34db98, first: 52, ends: 0-51 51-191 191-276}
  - {id: 64, key: 44d445f5b4043361, first: 55, ends: 0-57 57-125}
  - {id: 65, key: ac2fbc1fe659bfee, first: 57, ends: 0-96}
  - {id: 66, key: 00435030f14721c2, first: 58, ends: 0-101}
  - {id: 67, key: c83a131e79fc6cde, first: 59, ends: 0-65 65-116}
  - {id: 68, key: d87660005131e682, first: 61, ends: 0-38 38-63}
  variables:
    marital_status:
      from: [1]
      choices: {single: single, divorced: divorced, dissolved: a former civil partner whose civil partnership had been dissolved,
        married: married, civil_partner: in a civil partnership}
      says: at the time of death the deceased was {}
    died_after_pension_age:
      from: [1]
      says: the deceased died after reaching State Pension age
      denies: the deceased died before reaching State Pension age
    had_claimed:
      from: [2]
      only if: died_after_pension_age
      says: the deceased had claimed their basic State Pension
      denies: the deceased had never claimed their basic State Pension
    months_claimed:
      from: [1]
      unit: months
      type: integer
      min: 1
      max: 8
      name: the period of basic State Pension that the estate asks for
      says: the estate asks for {} of the deceased's basic State Pension
    material:
      from: [3]
      choices: {ivory: elephant ivory, rhino: rhino horn, tiger: tiger parts, bile: bear bile, paws: bear paws, gallbladder: bear
          gallbladders, eggs: eggs of native British birds, wool: sheep's wool, leather: cow leather}
      says: the product is made with {}
    export_case:
      from: [4]
      choices: {research: an item for scientific research, heirloom: a family heirloom, artwork: a valuable artwork, ordinary: ordinary
          retail stock with nothing special about it}
      says: the product is to be exported as {}
    info_savings:
      from: [6]
      says: the applicant has accurate information about their savings
      denies: the applicant lacks accurate information about their savings
    info_income:
      from: [7]
      says: the applicant has accurate information about their income, including their partner's
      denies: the applicant lacks accurate information about their own and their partner's income
    info_benefits:
      from: [8]
      says: the applicant has accurate information about existing benefits and pensions, including those of anyone living
        with them
      denies: the applicant lacks accurate information about their existing benefits and pensions
    info_outgoings:
      from: [9]
      says: the applicant has accurate information about their outgoings
      denies: the applicant lacks accurate information about their outgoings
    many_medical_costs:
      from: [10]
      says: the person has a lot of medical costs
      denies: the person has hardly any medical costs
    hurricane:
      from: [12]
      choices: {irma: Hurricane Irma, maria: Hurricane Maria, neither: neither Hurricane Irma nor Hurricane Maria}
      says: the taxpayer was affected by {}
    top_up_date:
      from: [13]
      type: date
      min: 2015-01-01
      max: 2017-12-31
      sharp: no
      name: the date of the State Pension top up
      says: the pensioner topped up their State Pension on {}
    survivor:
      from: [13, 57]
      choices: {spouse: spouse, civil_partner: civil partner, sibling: sibling, friend: friend}
      says: the survivor is the pensioner's {}
    custody:
      from: [14, 15]
      choices: {held: went into police custody during her maternity pay period and is still being held, discharged: went into
          police custody during her maternity pay period and has since been discharged, never: has never been in police custody}
      says: the employee {}
    retail_licensee:
      from: [18]
      says: the seller is licensed under the chapter to sell retail marijuana or retail marijuana products
      denies: the seller holds no license to sell retail marijuana or retail marijuana products
    bad_signs:
      from: [19]
      says: the seller displays a sign that is inconsistent with local laws or regulations
      denies: the seller displays no sign that is inconsistent with local laws or regulations
    misleading_ads:
      from: [20]
      says: the seller uses advertising material that is misleading, deceptive or false
      denies: the seller uses no misleading, deceptive or false advertising material
    ad_target_age:
      from: [20]
      unit: years
      type: integer
      min: 14
      max: 35
      name: the youngest age that the advertising is designed to appeal to
      says: the youngest people that the seller's advertising is designed to appeal to are aged {}
    unpermitted_marijuana:
      from: [21]
      only if: retail_licensee
      says: the seller has in their possession or on the licensed premises marijuana that the license does not permit them
        to sell
      denies: all marijuana in the seller's possession or on the licensed premises is of a kind that the license permits them
        to sell
    sent_form:
      from: [23]
      says: the representative sends form TC689 to the Tax Credit Office
      denies: the representative does not send form TC689 to the Tax Credit Office
    joint_claim:
      from: [24]
      says: the tax credit claim is a joint claim
      denies: the tax credit claim is made by one person alone
    claimant_signed:
      from: [24]
      says: the claimant named first on the claim has signed form TC689
      denies: the claimant named first on the claim has not signed form TC689
    second_signed:
      from: [24]
      only if: joint_claim
      says: the other joint claimant has signed form TC689
      denies: the other joint claimant has not signed form TC689
    info_council_tax:
      from: [26]
      says: the applicant has accurate information about their council tax bill
      denies: the applicant lacks accurate information about their council tax bill
    job_status:
      from: [29, 30]
      choices: {staying: is staying in the job, resigned: is leaving the job after resigning, redundant: is leaving the job
          through redundancy, misconduct: is leaving the job after being dismissed for gross misconduct}
      says: the worker {}
    untaken_leave:
      from: [30]
      says: the worker has untaken statutory leave
      denies: the worker has taken all their statutory leave
    pays_leave:
      from: [30]
      only if: untaken_leave
      says: the employer pays the worker for the untaken statutory leave
      denies: the employer does not pay the worker for the untaken statutory leave
    sex:
      from: [32, 33]
      choices: {man: a man, woman: a woman}
      says: the person is {}
    birth_date:
      from: [32, 33]
      type: date
      min: 1947-01-01
      max: 1957-12-31
      name: the person's date of birth
      says: the person was born on {}
    has_sba_loan:
      from: [34]
      says: the disaster survivor has received an SBA disaster loan
      denies: the disaster survivor has received no SBA disaster loan
    repays_loan:
      from: [34]
      only if: has_sba_loan
      says: the disaster survivor repays the SBA disaster loan
      denies: the disaster survivor does not repay the SBA disaster loan
    able_to_repay:
      from: [35]
      says: the applicant has a reasonable ability to repay the loan and other obligations from earnings
      denies: the applicant has no reasonable ability to repay the loan and other obligations from earnings
    sba_approves:
      from: [35]
      says: SBA approves the applicant's disaster loan
      denies: SBA does not approve the applicant's disaster loan
    loan_term:
      from: [37]
      unit: years
      type: integer
      min: 5
      max: 45
      name: the term of the loan
      says: the SBA disaster loan has a term of {}
    appropriate_law:
      from: [39]
      says: marijuana use is medically appropriate for the patient under the law
      denies: marijuana use is not medically appropriate for the patient under the law
    appropriate_care:
      from: [39]
      says: marijuana use is medically appropriate for the patient under the profession's standard of care
      denies: marijuana use is not medically appropriate for the patient under the profession's standard of care
    advance_parole:
      from: [41, 42]
      says: the traveler holds an advance parole document
      denies: the traveler holds no advance parole document
    has_proda:
      from: [44]
      says: the user already has a PRODA account
      denies: the user has no PRODA account
    tenure:
      from: [46, 47]
      choices: {homeowner: a homeowner, renter: a renter}
      says: the applicant is {}
    loan_purpose:
      from: [46, 47]
      choices: {residence: the dwelling that is their primary residence, personal: personal property}
      says: the applicant wants SBA money to repair or replace {}
    loan_requested:
      from: [46, 47]
      currency: $
      min: 5000
      max: 260000
      step: 5000
      name: the amount requested from the SBA
      says: the applicant asks the SBA for {}
    item:
      from: [50, 51]
      choices: {rescue: rescue equipment, dummy: a resuscitation training dummy, desk: an office desk, coffee: a coffee machine}
      says: the item being bought is {}
    patient_age:
      from: [52, 53]
      unit: years
      type: integer
      min: 12
      max: 30
      name: the patient's age
      says: the patient is aged {}
    has_provider:
      from: [52]
      says: the patient has a designated provider
      denies: the patient has no designated provider
    in_garden:
      from: [53]
      says: the patient personally participates in a cooperative garden
      denies: the patient does not personally participate in a cooperative garden
    receives_garden:
      from: [53]
      says: the patient receives marijuana produced, processed or delivered through a cooperative garden
      denies: the patient receives no marijuana produced, processed or delivered through a cooperative garden
    helper_is_provider:
      from: [54]
      says: the helper is the patient's designated provider
      denies: the helper is not the patient's designated provider
    species_banned:
      from: [55]
      says: Species+ says that the animal the product is made from is banned
      denies: Species+ shows no ban on the animal the product is made from
    exports_product:
      from: [55]
      says: the trader exports the product
      denies: the trader does not export the product
    deferred_for:
      from: [57]
      unit: months
      type: integer
      min: 2
      max: 24
      name: the length of the deferral
      says: the pensioner deferred their State Pension for {}
    has_upload_notice:
      from: [59]
      says: the form carries the notice 'This form can be uploaded through HPOS'
      denies: the form does not carry the notice 'This form can be uploaded through HPOS'
    sends_hpos:
      from: [60]
      says: the user sends the form through HPOS
      denies: the user does not send the form through HPOS
    is_appointee:
      from: [62]
      says: the representative is the claimant's appointee
      denies: the representative is not the claimant's appointee
  rules:
    estate_claim:
      from: [1, 2]
      outcome: estate_can_claim
      question: Can the estate claim all the basic State Pension that it asks for?
      when: marital_status in [single, divorced, dissolved] and died_after_pension_age and not had_claimed and months_claimed
        <= 3 months
      is: yes
      otherwise: no
      checked: f1ec66ebda90
    special_products:
      from: [3]
      outcome: listed_special_product
      question: Is the product one of those listed as subject to special export rules?
      when: material in [ivory, rhino, tiger, bile, paws, gallbladder, eggs]
      is: yes
      otherwise: no
      checked: 7ee3c3ee1020
    special_cases:
      from: [4, 3]
      outcome: special_rules_bar_export
      question: Do the special rules for the listed animal products rule out exporting this product?
      when: material in [ivory, rhino, tiger, bile, paws, gallbladder, eggs]
      unless: export_case in [research, heirloom, artwork]
      is: yes
      otherwise: no
      checked: ff5cbc922658
    information_needed:
      from: [5, 6, 7, 8, 9]
      must: info_savings and info_income and info_benefits and info_outgoings
      checked: 5271aa8f27b4
    medicare_claiming:
      from: [10]
      outcome: medicare_without_visit
      question: Is the person among those who are told that they can claim Medicare benefits without calling or visiting?
      when: many_medical_costs
      is: yes
      otherwise: no
      checked: 6fc030c95614
    hurricane_relief:
      from: [12]
      outcome: hurricane_relief_applies
      question: Is the taxpayer among those for whom the IRS is providing this hurricane tax relief?
      when: hurricane in [irma, maria]
      is: yes
      otherwise: no
      checked: bdf92ef0955e
    top_up:
      from: [13]
      outcome: might_inherit_top_up
      question: Is the survivor among those who may be able to inherit some or all of the State Pension top up?
      when: top_up_date >= 2015-10-12 and top_up_date <= 2017-04-05 and survivor in [spouse, civil_partner]
      is: yes
      otherwise: no
      checked: b84f5769dfa5
    smp_custody:
      from: [14, 15]
      outcome: smp_barred
      question: Does the police custody rule now stop the employee from getting SMP?
      when: custody in [held, discharged]
      is: yes
      otherwise: no
      checked: 948f0ae859de
    retail_signs:
      from: [19, 18]
      when: retail_licensee
      must not: bad_signs
      question: As far as the rules for retail marijuana licensees go, may the seller display a sign that is inconsistent
        with local laws or regulations?
      checked: 224a3613124b
    retail_ads:
      from: [20, 18]
      when: retail_licensee
      must not: misleading_ads or ad_target_age < 21 years
      checked: aa641aef04da
    retail_stock:
      from: [21, 18]
      when: retail_licensee
      must not: unpermitted_marijuana
      question: As far as the rules for retail marijuana licensees go, may the seller keep marijuana whose sale is not permitted
        by a license?
      checked: 8b97bad947a5
    authorisation_form:
      from: [23, 24]
      must: sent_form and claimant_signed and (not joint_claim or second_signed)
      unused: [689]
      checked: c890b7116fba
    council_tax_information:
      from: [25, 26]
      must: info_council_tax
      checked: 2afc26aae6e3
    payment_in_lieu:
      from: [29, 30]
      outcome: lieu_allowed
      question: Can the worker be paid in place of taking any statutory leave they have left?
      when: job_status in [resigned, redundant, misconduct]
      is: yes
      otherwise: no
      checked: 3e6d5a9bc65f
    pay_untaken_leave:
      from: [30, 29]
      when: untaken_leave and job_status in [resigned, redundant, misconduct]
      must: pays_leave
      question: Must the employer pay the worker for untaken statutory leave?
      checked: be31db23d074
    additional_pension:
      from: [31, 32, 33]
      outcome: could_get_additional_pension
      question: Is the person among those who could get the Additional State Pension?
      when: (sex is man and birth_date < 1951-04-06) or (sex is woman and birth_date < 1953-04-06)
      is: yes
      otherwise: no
      checked: 5f8f816bb431
    repay_loan:
      from: [34]
      when: has_sba_loan
      must: repays_loan
      question: Must the disaster survivor repay a disaster loan to SBA?
      checked: bd8ffd8950bd
    approve_loan:
      from: [35]
      when: not able_to_repay
      must not: sba_approves
      question: As far as ability to repay goes, may SBA approve the applicant's disaster loan?
      checked: 97a5325398ca
    terms_basis:
      from: [36]
      outcome: loan_terms_basis
      question: According to what are the terms of each SBA disaster loan established?
      is: the borrower's ability to repay
      options: [the borrower's length of residence, the borrower's date of application]
      checked: 2ffac9b234ab
    maximum_term:
      from: [37]
      must: loan_term <= 30 years
      checked: 03a603147148
    interest_basis:
      from: [38]
      outcome: interest_rate_basis
      question: What does SBA determine in order to set the interest rate of a disaster loan?
      is: whether the applicant can borrow or use their own resources to overcome the disaster
      options: [whether the applicant has lived in the disaster area for a long time, whether the applicant was among the
          first to apply after the disaster]
      checked: f4f02cb6d6fb
    authorize_marijuana:
      from: [39]
      outcome: may_authorize_marijuana
      question: May a healthcare practitioner authorize the use of marijuana for the patient?
      when: appropriate_law and appropriate_care
      is: yes
      otherwise: no
      checked: 0052442fa9b2
    parole_travel:
      from: [41]
      outcome: return_on_parole
      question: Can the traveler rely on advance parole to travel back to the United States without applying for a visa?
      when: advance_parole
      is: yes
      otherwise: no
      checked: a13916e23f1f
    parole_replaces:
      from: [42, 43]
      outcome: parole_stands_in_for
      question: In place of what can an airline accept an advance parole document?
      is: a visa but not a passport
      options: [a passport but not a visa, both a visa and a passport, neither a visa nor a passport]
      checked: 14ec6183f23b
    proda_register:
      from: [44]
      outcome: invited_to_register
      question: Is the user among those who are told that they can register for PRODA?
      when: not has_proda
      is: yes
      otherwise: no
      checked: 82bf3755ec62
    proda_logon:
      from: [45, 44]
      outcome: proda_logon_needs
      question: What is needed to log on to PRODA?
      is: a username, password and verification code
      options: ['a username, password and smart card', 'a username, fingerprint and verification code', 'a provider number,
          password and digital certificate']
      checked: 2b7759aacea4
    sba_limits:
      from: [46, 47]
      outcome: within_sba_offer
      question: Is the full request within what the SBA can provide to this kind of applicant for this purpose?
      when: (loan_purpose is residence and tenure is homeowner and loan_requested <= $200000) or (loan_purpose is personal
        and loan_requested <= $40000)
      is: yes
      otherwise: no
      checked: 08195182e922
    sba_fees:
      from: [48]
      outcome: sba_charges
      question: Does SBA charge upfront fees or early payment penalties?
      is: it charges neither
      options: [it charges upfront fees only, it charges early payment penalties only, it charges both]
      checked: bb1147280d5e
    zero_rate:
      from: [49, 50, 51]
      outcome: listed_zero_rate_item
      question: Is the item one of those listed as eligible for the zero rate?
      when: item in [rescue, dummy]
      is: yes
      otherwise: no
      checked: f3187f3cea27
    minor_provider:
      from: [52]
      when: patient_age < 18 years
      must: has_provider
      question: Must the patient have a designated provider?
      checked: cd609f84ec8c
    garden_age:
      from: [53]
      when: patient_age < 21 years
      must not: in_garden or receives_garden
      checked: 537a5cbf0ab2
    provider_garden:
      from: [54]
      outcome: may_garden_for_patient
      question: Does the rule allow the helper to participate in a cooperative garden on the patient's behalf?
      when: helper_is_provider
      is: yes
      otherwise: no
      checked: b2a5b4d6a12f
    species_ban:
      from: [55]
      when: species_banned
      must not: exports_product
      question: As far as the Species+ listing goes, may the trader export the product?
      checked: 5e13dfccb054
    short_deferral:
      from: [57]
      outcome: limited_to_extra_pension
      question: Does the rule that allows only extra State Pension, and no lump sum, apply to this survivor?
      when: deferred_for < 12 months and survivor in [spouse, civil_partner]
      is: yes
      otherwise: no
      checked: fadad1004418
    uploadable:
      from: [59]
      outcome: can_upload
      question: Can the form be uploaded through HPOS?
      when: has_upload_notice
      is: yes
      otherwise: no
      checked: 0a628c8e945f
    upload_message:
      from: [60, 59]
      outcome: gets_upload_message
      question: Will the user get a message because of sending a form that can't be uploaded?
      when: sends_hpos and not has_upload_notice
      is: yes
      otherwise: no
      checked: 8d3dea8b7af7
    appointee_payment:
      from: [61, 62]
      outcome: paid_to_representative
      question: Can the tax credits be paid into the representative's account?
      when: is_appointee
      is: yes
      otherwise: no
      checked: a391f78166ad
  other:
  - from: [11, 28, 56]
    kind: background
    why: pointers to further information or other rules
  - from: [16, 17]
    kind: background
    why: headings
  - from: [22]
    kind: unwritten
    why: a lone condition with no lead-in or consequence
  - from: [27, 40]
    kind: background
    why: describes available services and lists
  - from: [58]
    kind: unwritten
    why: the short period is undefined and qualification is left open
