name: secondary-sort
description: A table's rows by key, and each key's rows by value
params:
  key: {default: "1", description: "The key's columns, by number or header name: 1,2 or city"}
  value: {default: "2", description: The column of numbers to sort each key's rows by}
  order: {default: asc, description: "The order of each key's values: asc or desc"}
  keys: {default: text, description: "How key cells compare: text or number"}
  limit: {default: "", description: How many rows to keep of each key; all if not given}
  separator: {default: "", description: "What separates cells: tab, space, or a character such as ;. Found in each file if not given"}
  skip: {default: 0, description: "Lines to skip at the top of each file, before any title"}
  decimal: {default: "", description: "The decimal mark: point or comma. Either if not given"}
jobs:
  - name: sort
    mapper:
      use: keyed-rows
      key: "${params.key}"
      value: "${params.value}"
      keys: "${params.keys}"
      separator: "${params.separator}"
      skip: "${params.skip}"
      decimal: "${params.decimal}"
    partitioner: by-key
    sort: {use: key-then-value, order: "${params.order}"}
    grouping: same-key
    reducer: {use: first-rows, limit: "${params.limit}"}
    reducers: auto
tests:
  - {name: values are numbers, input: ["b 1", "a 10", "a 9.50"], output: ["a\t9.5", "a\t10", "b\t1"]}
  - name: the best of each team
    params: {key: team, value: points, order: desc, limit: 1}
    input: ["player,team,points", "Ann,red,7", "Bo,blue,3", "Cy,red,12"]
    output: ["blue\t3\tBo", "red\t12\tCy"]
