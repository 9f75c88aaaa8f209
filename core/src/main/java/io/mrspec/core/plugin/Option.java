package io.mrspec.core.plugin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Describes a component of an options record. In a spec, {@code dateFormat} is {@code date-format},
 * and the enum constant {@code CALENDAR_MONTH} is {@code calendar-month}.
 *
 * <p>A component is a {@code String}, {@code boolean}, {@code int}, {@code long}, {@code double},
 * {@code BigDecimal}, {@code Pattern} or enum; a record of options of its own, written as a
 * mapping; an {@code Optional} of one; or a {@code List} of them, written as a list or with commas.
 * Empty text counts as not given. To refuse a value, throw an {@code IllegalArgumentException} from
 * the record's constructor: the user sees it before any job starts.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Option {
  /** What the option does, in a line. */
  String value();

  /** The default, as a spec would write it. Without one, a single value is required. */
  String byDefault() default "";
}
