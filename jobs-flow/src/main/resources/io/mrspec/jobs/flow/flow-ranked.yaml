name: flow-ranked
description: Each phone's bytes up, bytes down and total, largest total first
params-from: [flows]
jobs:
  - name: totals
    mapper: flows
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
