name: word-count
description: How often each word occurs, in order of the words
params:
  lowercase: {default: false, description: Count words in lower case}
  pattern: {default: "", description: "A regular expression for a word, in place of splitting at white space"}
jobs:
  - name: count
    mapper: {use: words, lowercase: "${params.lowercase}", pattern: "${params.pattern}"}
    combiner: sum
    reducer: word-totals
    reducers: auto
tests:
  - {name: counts, input: ["b a b", "B"], output: ["B\t1", "a\t1", "b\t2"]}
  - name: letters in lower case
    params: {lowercase: true, pattern: "\\p{L}+"}
    input: ["One, two; one."]
    output: ["one\t2", "two\t1"]
