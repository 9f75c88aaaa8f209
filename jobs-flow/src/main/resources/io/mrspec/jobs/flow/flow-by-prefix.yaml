name: flow-by-prefix
description: Each phone's bytes up, bytes down and total, in a file for each prefix
params-from: [flows, by-prefix]
jobs:
  - name: totals
    mapper: flows
    combiner: flow-sum
    partitioner: by-prefix
    reducer: flow-sum
tests:
  - name: the rest comes last
    input: ["14700000003 1 1", "18600000002 2 2", "13800000001 3 3"]
    output: ["13800000001\t3\t3\t6", "18600000002\t2\t2\t4", "14700000003\t1\t1\t2"]
