name: word-count-by-length
description: How often each word occurs, shortest word first
params-from: [words]
jobs:
  - name: count
    mapper: words
    combiner: sum
    sort: by-length
    reducer: word-totals
    reducers: auto
tests:
  - {name: anagrams stay apart, input: ["cba z abc abc"], output: ["z\t1", "abc\t2", "cba\t1"]}
