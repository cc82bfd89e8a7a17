package dev.troupe.storage.catalog;

import dev.troupe.storage.table.DataFile;
import java.util.List;

/** The files that a write has made for a managed table, and the bytes of their {@link dev.troupe.storage.stats.TableTally}. */
@SuppressWarnings("ArrayRecordComponent")
public record NewRows(List<DataFile> files, byte[] tally) {
    public static final NewRows NONE = new NewRows(List.of(), new byte[0]);
}
