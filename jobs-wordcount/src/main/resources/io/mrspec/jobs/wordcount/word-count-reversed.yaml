name: word-count-reversed
description: How often each word occurs, from the last word to the first
params-from: [words]
jobs:
  - name: count
    mapper: words
    combiner: sum
    sort: reversed
    reducer: word-totals
    reducers: auto
tests:
  - {name: a prefix comes last, input: ["a ab b a"], output: ["b\t1", "ab\t1", "a\t2"]}
