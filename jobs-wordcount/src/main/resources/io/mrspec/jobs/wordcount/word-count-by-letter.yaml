name: word-count-by-letter
description: How often each word occurs, in four files by first letter
params-from: [words]
jobs:
  - name: count
    mapper: words
    combiner: sum
    partitioner: by-letter
    reducer: word-totals
tests:
  - {name: four files, input: ["7 Tea hat Ant"], output: ["Ant\t1", "hat\t1", "Tea\t1", "7\t1"]}
