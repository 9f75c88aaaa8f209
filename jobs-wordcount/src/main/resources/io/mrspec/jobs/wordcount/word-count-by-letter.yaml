name: word-count-by-letter
description: How often each word occurs, in four files by first letter
params:
  lowercase: {default: false, description: Count words in lower case}
  pattern: {default: "", description: "A regular expression for a word, in place of splitting at white space"}
jobs:
  - name: count
    mapper: {use: words, lowercase: "${params.lowercase}", pattern: "${params.pattern}"}
    combiner: sum
    partitioner: by-letter
    reducer: word-totals
tests:
  - {name: four files, input: ["7 Tea hat Ant"], output: ["Ant\t1", "hat\t1", "Tea\t1", "7\t1"]}
