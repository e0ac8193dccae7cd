package dev.crosscheck.application.table;

import java.io.Serializable;

/** One task's share of a scan. It may be opened on another machine, and more than once. */
public interface Split extends Serializable {
  RowCursor open();
}
