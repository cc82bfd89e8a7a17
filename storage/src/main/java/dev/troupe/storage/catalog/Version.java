package dev.troupe.storage.catalog;

import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One version of the catalog.
 *
 * @param superseded the files and directories that the version before needed, and this one does not
 * @param cleaned what the versions up to this number superseded has been removed
 */
record Version(
        long number,
        SortedSet<String> schemas,
        SortedMap<TableName, Entry> entries,
        List<String> superseded,
        long cleaned) {
    static final Version EMPTY =
            new Version(0, new TreeSet<>(Set.of(TableName.DEFAULT_SCHEMA)), new TreeMap<>(), List.of(), 0);
}
