format_version: 1
norms:
- id: Rule 3(a)#1
  rule: Rule 3
  citation: Rule 3(a)
  modality: must
  passage: (a) A member must carry a membership card on the club grounds.
  spans:
  - {start: 4, end: 62, line: 14}
  act:
    need: any
    of: [act_1]
  facts:
  - name: act_1
    citation: Rule 3(a)
    span: {start: 4, end: 61, line: 14}
    affirmed: A member carries a membership card on the club grounds.
    denied: A member does not carry a membership card on the club grounds.
    unknown: It is not known whether a member carries a membership card on the club grounds.
- id: Rule 3(b)#1
  rule: Rule 3
  citation: Rule 3(b)
  modality: must not
  passage: (b) A member must not lend a membership card to another person.
  spans:
  - {start: 67, end: 126, line: 16}
  act:
    need: any
    of: [act_1]
  facts:
  - name: act_1
    citation: Rule 3(b)
    span: {start: 67, end: 125, line: 16}
    affirmed: A member lends a membership card to another person.
    denied: A member does not lend a membership card to another person.
    unknown: It is not known whether a member lends a membership card to another person.
- id: Rule 4(a)#1
  rule: Rule 4
  citation: Rule 4(a)
  modality: must not
  passage: (a) A member must not bring more than 3 guests onto the grounds.
  spans:
  - {start: 4, end: 64, line: 19}
  act:
    need: any
    of: [act_1]
  facts:
  - name: act_1
    citation: Rule 4(a)
    span: {start: 4, end: 63, line: 19}
    affirmed: A member brings more than 3 guests onto the grounds.
    denied: A member does not bring more than 3 guests onto the grounds.
    unknown: It is not known whether a member brings more than 3 guests onto the grounds.
    measure:
      comparison: '>'
      limits:
      - {value: '3', unit: guest}
      before: 'A member brings '
      after: ' onto the grounds.'
- id: Rule 4(b)#1
  rule: Rule 4
  citation: Rule 4(b)
  modality: must not
  passage: (b) A guest must not steer a club boat unless a qualified instructor is on board.
  spans:
  - {start: 69, end: 146, line: 21}
  act:
    need: any
    of: [act_1]
  unless:
    need: any
    of: [exception_1]
  facts:
  - name: act_1
    citation: Rule 4(b)
    span: {start: 69, end: 103, line: 21}
    affirmed: A guest steers a club boat.
    denied: A guest does not steer a club boat.
    unknown: It is not known whether a guest steers a club boat.
  - name: exception_1
    citation: Rule 4(b)
    span: {start: 111, end: 145, line: 21}
    affirmed: A qualified instructor is on board.
    denied: No qualified instructor is on board.
    unknown: It is not known whether a qualified instructor is on board.
    presupposes: [act_1]
- id: Rule 5(a)#1
  rule: Rule 5
  citation: Rule 5(a)
  modality: must
  passage: (a) A member must book a club boat at least 2 hours before the outing.
  spans:
  - {start: 4, end: 70, line: 24}
  act:
    need: any
    of: [act_1]
  facts:
  - name: act_1
    citation: Rule 5(a)
    span: {start: 4, end: 69, line: 24}
    affirmed: A member books a club boat at least 2 hours before the outing.
    denied: A member does not book a club boat at least 2 hours before the outing.
    unknown: It is not known whether a member books a club boat at least 2 hours before the outing.
    measure:
      comparison: '>='
      limits:
      - {value: '2', unit: hour}
      before: 'A member books a club boat '
      after: ' before the outing.'
- id: Rule 5(b)#1
  rule: Rule 5
  citation: Rule 5(b)
  modality: must not
  passage: (b) A member must not keep a club boat for more than 90 minutes unless the duty officer has extended the booking.
  spans:
  - {start: 75, end: 184, line: 26}
  act:
    need: any
    of: [act_1]
  unless:
    need: any
    of: [exception_1]
  facts:
  - name: act_1
    citation: Rule 5(b)
    span: {start: 75, end: 134, line: 26}
    affirmed: A member keeps a club boat for more than 90 minutes.
    denied: A member does not keep a club boat for more than 90 minutes.
    unknown: It is not known whether a member keeps a club boat for more than 90 minutes.
    measure:
      comparison: '>'
      limits:
      - {value: '90', unit: minute}
      before: 'A member keeps a club boat for '
      after: .
  - name: exception_1
    citation: Rule 5(b)
    span: {start: 142, end: 183, line: 26}
    affirmed: The duty officer has extended the booking.
    denied: The duty officer has not extended the booking.
    unknown: It is not known whether the duty officer has extended the booking.
