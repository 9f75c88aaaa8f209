name: word-count-reversed
description: How often each word occurs, from the last word to the first
params:
  lowercase: {default: false, description: Count words in lower case}
  pattern: {default: "", description: "A regular expression for a word, in place of splitting at white space"}
jobs:
  - name: count
    mapper: {use: words, lowercase: "${params.lowercase}", pattern: "${params.pattern}"}
    combiner: sum
    sort: reversed
    reducer: word-totals
    reducers: auto
tests:
  - {name: a prefix comes last, input: ["a ab b a"], output: ["b\t1", "ab\t1", "a\t2"]}
