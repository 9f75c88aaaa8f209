name: word-initials
description: For each initial, its words, its distinct words, and how often they occur
params:
  lowercase: {default: false, description: Count words in lower case}
  pattern: {default: "", description: "A regular expression for a word, in place of splitting at white space"}
jobs:
  - name: count
    mapper: {use: words, lowercase: "${params.lowercase}", pattern: "${params.pattern}"}
    combiner: sum
    reducer: sum
    reducers: auto
  - name: initials
    partitioner: by-initial
    grouping: same-initial
    reducer: initial-statistics
    reducers: auto
tests:
  - name: two initials
    input: ["an ant an bee"]
    output:
      - "a\t3\t2\t1->1 2->1 3->0 4->0 5->0 6->0 7->0 8->0 9->0 10->0"
      - "b\t1\t1\t1->1 2->0 3->0 4->0 5->0 6->0 7->0 8->0 9->0 10->0"
