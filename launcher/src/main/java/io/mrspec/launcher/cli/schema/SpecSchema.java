package io.mrspec.launcher.cli.schema;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.mrspec.core.plugin.OptionField;
import io.mrspec.core.plugin.Options;
import io.mrspec.core.plugin.Part;
import io.mrspec.core.plugin.Role;
import io.mrspec.launcher.plan.Catalogue;
import io.mrspec.launcher.plan.Roles;
import io.mrspec.launcher.trial.check.Laws;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/**
 * Adds the installed parts and the laws to the schema of a spec's fixed keys, which is a resource.
 */
public final class SpecSchema {
  private SpecSchema() {}

  public static String of(Catalogue catalogue) throws IOException {
    ObjectNode schema;
    try (InputStream fixed = SpecSchema.class.getResourceAsStream("spec.schema.json")) {
      schema = (ObjectNode) new ObjectMapper().readTree(fixed);
    }
    ObjectNode definitions = schema.withObjectProperty("definitions");
    for (Role role : Role.values()) {
      role(role, catalogue, definitions.withObjectProperty(role.key()).putArray("anyOf"));
    }
    Laws.names().forEach(definitions.putObject("law").putArray("enum")::add);
    return schema.toPrettyString();
  }

  private static void role(Role role, Catalogue catalogue, ArrayNode forms) {
    for (Part part : catalogue.parts()) {
      if (Roles.of(part.type()).contains(role)) {
        forms.addObject().put("const", part.name()).put("description", part.description());
        withOptions(part, forms.addObject());
      }
    }
    refer(forms.addObject(), "other-part");
    refer(forms.addObject(), "nothing");
  }

  private static void withOptions(Part part, ObjectNode form) {
    form.put("type", "object")
        .put("description", part.description())
        .put("additionalProperties", false);
    ArrayNode required = form.putArray("required").add("use");
    ObjectNode properties = form.putObject("properties");
    properties.putObject("use").put("const", part.name());
    for (OptionField option : part.options().map(Options::fields).orElse(List.of())) {
      option(option, properties.putObject(option.name()));
      if (option.isRequired()) {
        required.add(option.name());
      }
    }
  }

  private static void option(OptionField option, ObjectNode json) {
    json.put("description", option.description());
    if (!option.byDefault().isEmpty()) {
      json.put("default", option.byDefault());
    }
    ArrayNode forms = json.putArray("anyOf");
    if (option.choices().isEmpty()) {
      refer(forms.addObject(), "texts");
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
