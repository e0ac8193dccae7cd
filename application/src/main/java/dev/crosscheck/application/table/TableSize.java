package dev.crosscheck.application.table;

import java.io.Serializable;

/** An estimate, for sizing work. Rows is -1 where the table cannot tell, as for a view. */
public record TableSize(long rows, long bytesPerRow) implements Serializable {}
