name: flow-ranked
description: Each phone's bytes up, bytes down and total, largest total first
params:
  phone: {default: "", description: "The column of phone numbers, by number or header name"}
  up: {default: "", description: The column of bytes sent}
  down: {default: "", description: The column of bytes received}
  separator: {default: "", description: "What separates cells: tab, space, or a character such as ;. Found in each file if not given"}
  skip: {default: 0, description: "Lines to skip at the top of each file, before any title"}
  decimal: {default: "", description: "The decimal mark: point or comma. Either if not given"}
jobs:
  - name: totals
    mapper:
      use: flows
      phone: "${params.phone}"
      up: "${params.up}"
      down: "${params.down}"
      separator: "${params.separator}"
      skip: "${params.skip}"
      decimal: "${params.decimal}"
    combiner: flow-sum
    reducer: flow-sum
    reducers: auto
  - name: rank
    mapper: rank-by-total
    reducers: auto
tests:
  - name: a tie goes by phone
    input: ["15000000002 1 1", "13800000001 2 0", "18600000003 0 9"]
    output: ["18600000003\t0\t9\t9", "13800000001\t2\t0\t2", "15000000002\t1\t1\t2"]
