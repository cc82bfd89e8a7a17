package dev.troupe.storage.table;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.types.StructField;
import java.util.List;
import java.util.Map;

/**
 * What a scan returns.
 *
 * @param columns the columns of its batches, matched with a file's by name, whatever the case
 * @param domains by position in {@code columns}. The scan may skip rows outside them, and may also return such rows
 * @param batchRows the most rows in a batch
 */
public record ScanRequest(List<StructField> columns, Map<Integer, Domain> domains, int batchRows) {}
