package io.mrspec.launcher.cli.schema;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mrspec.core.plugin.OptionField;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Role;
import io.mrspec.core.spec.Keys;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.trial.check.Laws;
import java.io.IOException;
import java.io.InputStream;
import java.util.EnumSet;
import java.util.Locale;

/** Makes the JSON Schema from a spec's keys, the installed names, and a resource of plain forms. */
public final class SpecSchema {
  /** A record may hold its own kind. */
  private static final int MAX_DEPTH = 3;

  private SpecSchema() {}

  public static String of(Catalogue catalogue) throws IOException {
    ObjectNode schema;
    try (InputStream fixed = SpecSchema.class.getResourceAsStream("spec.schema.json")) {
      schema = (ObjectNode) new ObjectMapper().readTree(fixed);
    }
    ObjectNode definitions = schema.withObjectProperty("definitions");
    mapping(Keys.SPEC, schema);
    for (Keys keys : EnumSet.complementOf(EnumSet.of(Keys.SPEC))) {
      ObjectNode definition =
          definitions.putObject(keys.name().toLowerCase(Locale.ROOT).replace('_', '-'));
      mapping(keys, definition);
      definition.putArray("type").add("object").add("null");
    }
    catalogue.pipelineNames().forEach(definitions.putObject("pipeline").putArray("enum")::add);
    for (Role role : Role.values()) {
      role(role, catalogue, definitions.withObjectProperty(role.key()).putArray("anyOf"));
    }
    Laws.names().forEach(definitions.putObject("law").putArray("enum")::add);
    return schema.toPrettyString();
  }

  private static void mapping(Keys keys, ObjectNode json) {
    json.put("additionalProperties", false);
    for (Keys.Key key : keys.all()) {
      form(
          key.form(),
          json.withObjectProperty("properties")
              .putObject(key.name())
              .put("description", key.description()));
      if (key.isRequired()) {
        json.withArrayProperty("required").add(key.name());
      }
    }
  }

  private static void form(String form, ObjectNode json) {
    if (form.startsWith("{")) {
      json.putArray("type").add("object").add("null");
      form(form.substring(1, form.length() - 1), json.putObject("additionalProperties"));
      return;
    }
    ArrayNode forms = json.putArray("anyOf");
    ArrayNode items = forms.arrayNode();
    for (String name : form.split("\\|", -1)) {
      refer(forms.addObject(), name.replace("*", ""));
      if (name.endsWith("*")) {
        refer(items.addObject(), name.replace("*", ""));
      }
    }
    if (!items.isEmpty()) {
      forms.addObject().put("type", "array").putObject("items").set("anyOf", items);
    }
    refer(forms.addObject(), "nothing");
  }

  private static void role(Role role, Catalogue catalogue, ArrayNode forms) {
    for (Part part : catalogue.parts()) {
      if (Catalogue.rolesOf(part).contains(role)) {
        forms.addObject().put("const", part.name()).put("description", part.description());
        withOptions(part, forms.addObject());
      }
    }
    refer(forms.addObject(), "other-part");
  }

  private static void withOptions(Part part, ObjectNode form) {
    form.put("type", "object")
        .put("description", part.description())
        .put("additionalProperties", false);
    form.putArray("required").add("use");
    form.putObject("properties").putObject("use").put("const", part.name());
    part.options().ifPresent(record -> options(record, form, 0));
  }

  /** A required option is not required here, since {@code params-from} may set it. */
  private static void options(Class<? extends Record> record, ObjectNode json, int depth) {
    for (OptionField option : Options.fields(record)) {
      option(option, json.withObjectProperty("properties").putObject(option.name()), depth);
    }
  }

  private static void option(OptionField option, ObjectNode json, int depth) {
    json.put("description", option.description());
    if (!option.byDefault().isEmpty()) {
      json.put("default", option.byDefault());
    }
    ArrayNode forms = json.putArray("anyOf");
    if (option.record().isPresent() && depth < MAX_DEPTH) {
      ObjectNode nested =
          forms.addObject().put("type", "object").put("additionalProperties", false);
      options(option.record().get(), nested, depth + 1);
      forms.addObject().put("type", "array").set("items", nested);
      refer(forms.addObject(), "text");
      return;
    }
    if (option.choices().isEmpty()) {
      refer(forms.addObject(), option.record().isPresent() ? "value" : "texts");
      return;
    }
    ArrayNode choices = forms.addObject().putArray("enum");
    option.choices().forEach(choices::add);
    if (option.choices().contains("true")) {
      choices.add(true).add(false);
    }
    // Empty text asks for the default.
    choices.add("").addNull();
    forms.addObject().put("type", "array");
    refer(forms.addObject(), "placeholder");
  }

  private static void refer(ObjectNode json, String definition) {
    json.put("$ref", "#/definitions/" + definition);
  }
}
