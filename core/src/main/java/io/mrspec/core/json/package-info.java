/**
 * JSON as rows. Start at {@link io.mrspec.core.json.JsonFormat}. Jackson has the last word on every
 * record, and is loaded only for a job that reads JSON.
 */
@NullMarked
package io.mrspec.core.json;

import org.jspecify.annotations.NullMarked;
