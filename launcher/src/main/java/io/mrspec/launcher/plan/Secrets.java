package io.mrspec.launcher.plan;

import static org.apache.hadoop.fs.CommonConfigurationKeysPublic.HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS;

import io.mrspec.core.spec.Argument;
import io.mrspec.core.spec.JobSpec;
import io.mrspec.core.spec.Problem;
import io.mrspec.core.spec.SpecException;
import io.mrspec.core.spec.Template;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/**
 * Masks passwords and keys in what is printed or stored: by their names, and wherever they recur.
 */
public final class Secrets {
  public static final String MASK = "<redacted>";

  /** Knows only what can be told by its form. */
  public static final Secrets NONE = new Secrets(new SecretNames(Set.of()));

  /** The shortest value of a parameter that is sought, if only its name or its use tells of it. */
  private static final int MIN_GUESSED_LENGTH = 3;

  private final SecretNames names;
  private final SecretValues values = new SecretValues();
  private final Set<Template.Piece> pieces = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Set<String> embedded = new HashSet<>();
  private final Set<String> parameters = new HashSet<>();

  private Secrets(SecretNames names) {
    this.names = names;
  }

  /** Those among these settings or parameters, for when there is no spec. */
  public static Secrets among(Map<String, String> named) {
    Secrets secrets = new Secrets(NONE.names);
    named.forEach(secrets::learn);
    return secrets;
  }

  /** Those in a spec's parameters, settings and options. */
  public static Secrets of(JobSpec spec) {
    return of(spec, Map.of(), List.of());
  }

  /** Those too of the command, and of its cluster's configuration. */
  public static Secrets of(JobSpec spec, Request request) {
    return of(spec, request.named(), request.cluster().stream().toList());
  }

  /** Those too of site files on the class path, which take time to go through. */
  public static Secrets of(Plan plan) {
    return of(plan.spec(), plan.request().named(), List.of(plan.conf()));
  }

  private static Secrets of(JobSpec spec, Map<String, String> given, List<Configuration> sites) {
    List<Map.Entry<String, String>> texts = new ArrayList<>(given.entrySet());
    sites.forEach(site -> site.forEach(texts::add));
    List<Map.Entry<String, Template>> templates = spec.namedValues().toList();
    templates.forEach(
        each -> texts.add(Map.entry(each.getKey(), PartResolver.provisional(each.getValue()))));
    Set<String> patterns = new HashSet<>();
    for (var setting : texts) {
      if (setting.getKey().endsWith(HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS)) {
        patterns.add(setting.getValue());
      }
    }
    Secrets secrets = new Secrets(patterns.isEmpty() ? NONE.names : new SecretNames(patterns));
    texts.forEach(each -> secrets.learn(each.getKey(), each.getValue()));
    spec.paths().forEach(path -> secrets.learn("", path));
    templates.forEach(each -> secrets.learn(each.getKey(), each.getValue()));
    // A parameter may be handed on under another name, so all are looked at before any is judged.
    for (Argument argument : spec.arguments()) {
      secrets.learn(argument.name(), argument.value());
      if (argument.isMarkedSecret() || secrets.names.has(argument)) {
        secrets.pieces.addAll(argument.value().pieces());
      }
    }
    spec.arguments().forEach(secrets::judge);
    return secrets;
  }

  /** The values that either has found. */
  public Secrets and(Secrets other) {
    Secrets both = new Secrets(names);
    both.values.addAll(values);
    both.values.addAll(other.values);
    return both;
  }

  /** Whether one of the spec's own parameters is secret. */
  public boolean hidesParameter(String name) {
    return parameters.contains(name) || names.has(name);
  }

  /** The values of a spec's own parameters, as they may be shown. */
  public Map<String, String> parametersOf(JobSpec spec) {
    Map<String, String> shown = new LinkedHashMap<>();
    for (Argument argument : spec.arguments()) {
      if (argument.isOwn()) {
        shown.put(
            argument.name(), parameters.contains(argument.name()) ? MASK : mask(argument.text()));
      }
    }
    return shown;
  }

  /** The value of a setting, an option or a parameter, as it may be shown. */
  public String mask(String name, String value) {
    return !value.isEmpty() && names.has(name) ? MASK : mask(value);
  }

  /** A piece of a setting or an option. A secret that is too short to be sought is known here. */
  public String mask(Template.Literal piece) {
    return !piece.isSyntax() && !piece.text().isEmpty() && pieces.contains(piece)
        ? MASK
        : piece.text();
  }

  /** Any message, as it may be shown. */
  public String mask(String text) {
    return SecretNames.maskEmbedded(maskValues(text));
  }

  public SpecException mask(SpecException wrong) {
    return new SpecException(
        wrong.problems().stream()
            .map(each -> new Problem(each.at(), mask(each.message())))
            .toList());
  }

  /** For the user's data, in which only the run's own secrets are masked. */
  public String maskValues(String text) {
    return values.mask(text);
  }

  /** Whether any was found, be it only in an address. */
  public boolean areAny() {
    return hasValues() || !embedded.isEmpty();
  }

  public boolean hasValues() {
    return !values.isEmpty();
  }

  private void judge(Argument argument) {
    String text = argument.text();
    boolean isSecret =
        argument.value().pieces().stream()
                .anyMatch(
                    piece ->
                        pieces.contains(piece)
                            && piece instanceof Template.Literal literal
                            && !literal.text().isEmpty())
            || embedded.stream()
                .anyMatch(
                    password ->
                        password.equals(text)
                            || (text.length() >= SecretValues.MIN_LENGTH
                                && password.contains(text)));
    if (!isSecret) {
      return;
    }
    if (argument.isOwn()) {
      parameters.add(argument.name());
    }
    if (argument.isMarkedSecret()
        || (text.length() >= MIN_GUESSED_LENGTH && !text.matches("true|false"))) {
      values.add(text);
      argument.value().items().forEach(item -> values.add(PartResolver.provisional(item)));
    }
  }

  private void learn(String name, Template template) {
    template.fields().forEach(this::learn);
    template.items().forEach(item -> learn(name, item));
    for (Template.Piece piece : template.pieces()) {
      if (piece instanceof Template.Literal literal && !literal.text().isEmpty()) {
        learn(name, literal.text());
        if (names.has(name)) {
          pieces.add(piece);
        }
      }
    }
  }

  private void learn(String name, String value) {
    embedded.addAll(SecretNames.embeddedIn(value));
    if (value.length() >= SecretValues.MIN_LENGTH
        && !value.equals("false")
        && !name.endsWith(HADOOP_SECURITY_SENSITIVE_CONFIG_KEYS)
        && names.has(name)) {
      values.add(value);
    }
  }
}
