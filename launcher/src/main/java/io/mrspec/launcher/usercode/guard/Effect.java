package io.mrspec.launcher.usercode.guard;

/** What a watched call does. */
enum Effect {
  /** Ends the process. */
  EXIT,
  /** Looks for a JDBC driver. */
  DRIVERS,
  /** Makes or writes the files that its operands name. */
  WRITE,
  /** Deletes, moves or alters them. */
  CHANGE,
  /** Writes them, unless its mode or options say that it only reads. */
  OPEN,
  /** Makes a temporary file, and returns it. */
  TEMPORARY,
  /** Writes to the output folder of the configuration that it is given. */
  OUTPUT,
  /** Writes through the output formats that a configuration names. */
  NAMED_OUTPUTS,
  /** Sends a log to a file or a server. */
  LOG,
  /** Opens the stored preferences, which makes their files. */
  SETTINGS,
  /** Opens a connection. */
  CONNECT,
  /** Opens one, unless its operand is the address of a local file. */
  FETCH,
  /** Starts a process. */
  PROCESS,
  /** Loads code whose calls can't be watched. */
  UNSEEN,
  /** Makes another call. */
  REFLECT,
  /** Makes a method handle, which matters if that is for a watched call. */
  HANDLE,
  /** Leaves work for the end of the process. */
  AT_EXIT
}
