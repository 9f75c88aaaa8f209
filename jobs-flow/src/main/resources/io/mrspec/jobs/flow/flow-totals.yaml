name: flow-totals
description: Each phone's bytes up, bytes down and total, in order of the phones
params-from: [flows]
jobs:
  - name: totals
    mapper: flows
    combiner: flow-sum
    reducer: flow-sum
    reducers: auto
tests:
  - name: two spellings of one phone
    input: ["13900000002,7,0", "+86 138-0000-0001,10,200", "13800000001,5,1"]
    output: ["13800000001\t15\t201\t216", "13900000002\t7\t0\t7"]
  - name: a gateway log
    input: ["1700000000 13800000001 192.0.2.9 news.example 30 400 200"]
    output: ["13800000001\t30\t400\t430"]
