name: flow-by-prefix
description: Each phone's bytes up, bytes down and total, in a file for each prefix
params:
  prefixes: {default: "13,15,18", description: The prefixes that get a file each; a last file takes the rest}
  phone: {default: "", description: "The column of phone numbers, by number or header name"}
  up: {default: "", description: The column of bytes sent}
  down: {default: "", description: The column of bytes received}
  separator: {default: "", description: "What separates cells: tab, space, or a character such as ;. Found in each file if not given"}
  skip: {default: 0, description: "Lines to skip at the top of each file, before any title"}
  decimal: {default: "", description: "The decimal mark: point or comma. Either if not given"}
jobs:
  - name: totals
    mapper:
      use: flows
      phone: "${params.phone}"
      up: "${params.up}"
      down: "${params.down}"
      separator: "${params.separator}"
      skip: "${params.skip}"
      decimal: "${params.decimal}"
    combiner: flow-sum
    partitioner: {use: by-prefix, prefixes: "${params.prefixes}"}
    reducer: flow-sum
tests:
  - name: the rest comes last
    input: ["14700000003 1 1", "18600000002 2 2", "13800000001 3 3"]
    output: ["13800000001\t3\t3\t6", "18600000002\t2\t2\t4", "14700000003\t1\t1\t2"]
