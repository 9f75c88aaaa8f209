package io.mrspec.core.expression;

import io.mrspec.core.row.BadRowException;
import io.mrspec.core.text.Shown;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Calls a plugin's function. */
record InstalledFunction(String sql, Supplier<RowFunction> maker) implements Operation {
  @Override
  public List<String> signatures() {
    RowFunction function = maker.get();
    String parameters =
        function.parameters().stream().map(Object::toString).collect(Collectors.joining(", "));
    return List.of(parameters + " -> " + function.result());
  }

  @Override
  public Kernel kernel(Node node) {
    RowFunction function = maker.get();
    Node[] inputs = node.inputs();
    Object[] arguments = new Object[inputs.length];
    return node.eachPresent(
        row -> {
          for (int index = 0; index < inputs.length; index++) {
            arguments[index] =
                Objects.requireNonNull(
                    Boxing.get(inputs[index].type(), inputs[index].values(), row));
          }
          Object result = apply(function, List.of(arguments));
          try {
            Boxing.set(node.type(), node.values(), row, result);
          } catch (ClassCastException e) {
            throw new IllegalStateException(
                function.getClass().getName()
                    + " must give a "
                    + node.type()
                    + ", as the class that RowFunction lists for it",
                e);
          }
        });
  }

  private static @Nullable Object apply(RowFunction function, List<Object> arguments) {
    try {
      return function.apply(arguments);
    } catch (BadRowException e) {
      String given =
          arguments.stream()
              .map(each -> Shown.escaped(Shown.start(each.toString(), 60)))
              .collect(Collectors.joining("', '", "'", "' "));
      throw new BadRowException(arguments.isEmpty() ? e.reason() : given + e.reason());
    }
  }
}
