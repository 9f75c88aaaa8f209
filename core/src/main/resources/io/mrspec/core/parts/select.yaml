name: select
description: Some rows and columns of a table, in any format
params-from: [select-rows, table]
jobs:
  - name: select
    mapper: select-rows
    output-format: {use: table, columns: ""}
    reducers: 0
tests:
  - name: the dear items, with their tax
    params: {columns: "item, price * 0.2 as tax", where: price > 5}
    input: ["item,price", "tea,12.50", "jam,3"]
    output: ["item,tax", "tea,2.5"]
