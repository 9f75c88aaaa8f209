name: word-count
description: How often each word occurs, in order of the words
params-from: [words]
jobs:
  - name: count
    mapper: words
    combiner: sum
    reducer: word-totals
    reducers: auto
tests:
  - {name: counts, input: ["b a b", "B"], output: ["B\t1", "a\t1", "b\t2"]}
  - name: letters in lower case
    params: {lowercase: true, pattern: "\\p{L}+"}
    input: ["One, two; one."]
    output: ["one\t2", "two\t1"]
