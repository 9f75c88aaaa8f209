name: word-count-by-length
description: How often each word occurs, shortest word first
params:
  lowercase: {default: false, description: Count words in lower case}
  pattern: {default: "", description: "A regular expression for a word, in place of splitting at white space"}
jobs:
  - name: count
    mapper: {use: words, lowercase: "${params.lowercase}", pattern: "${params.pattern}"}
    combiner: sum
    sort: by-length
    reducer: word-totals
    reducers: auto
tests:
  - {name: anagrams stay apart, input: ["cba z abc abc"], output: ["z\t1", "abc\t2", "cba\t1"]}
