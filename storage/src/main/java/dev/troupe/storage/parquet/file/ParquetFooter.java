package dev.troupe.storage.parquet.file;

import static java.util.Objects.requireNonNull;

import dev.troupe.TroupeException;
import dev.troupe.columnar.memory.Reservation;
import dev.troupe.storage.scan.MetadataCache;
import dev.troupe.storage.scan.Words;
import dev.troupe.storage.store.ByteSource;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import java.util.stream.Collectors;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;

/**
 * The end of a file, checked so that every row group has every column.
 *
 * @param columnsByName keyed in lower case
 * @param sections the row groups that have rows
 * @param contentEnd where the footer starts
 * @param ordersByType whether the file promises that its bounds are in the order of each column's type
 * @param bytes roughly what it takes of the heap
 */
public record ParquetFooter(
        List<Field> columns,
        Map<String, List<Field>> columnsByName,
        List<RowGroupSection> sections,
        long rowCount,
        long contentEnd,
        String createdBy,
        boolean ordersByType,
        Legacy legacy,
        long bytes)
        implements MetadataCache.Entry {
    public static final String MAGIC = "PAR1";

    private static final String ENCRYPTED_MAGIC = "PARE";
    private static final int TAIL_BYTES = 8;
    private static final int MOST_FOOTER_BYTES = 256 << 20;
    private static final int MOST_SECTION_ROWS = Integer.MAX_VALUE - (1 << 20);
    private static final int HEAP_PER_FOOTER_BYTE = 6;
    private static final String SPARK = "org.apache.spark.";

    /**
     * Which values Spark wrote as {@code java.sql} counts them in {@code zone}: by the Julian calendar before October 1582.
     *
     * @param datesAndTimes all but those of type INT96
     */
    public record Legacy(boolean datesAndTimes, boolean int96, TimeZone zone) {
        static Legacy of(Map<String, String> notes, TimeZone otherwise) {
            String version = notes.get(SPARK + "version");
            String zone = notes.get(SPARK + "timeZone");
            return new Legacy(
                    version != null && (version.compareTo("3.0.0") < 0 || notes.containsKey(SPARK + "legacyDateTime")),
                    version != null && (version.compareTo("3.1.0") < 0 || notes.containsKey(SPARK + "legacyINT96")),
                    zone == null ? otherwise : zoneNamed(zone));
        }

        private static TimeZone zoneNamed(String name) {
            return TimeZone.getTimeZone(name.replaceFirst("^(UTC?)?(?=[+-])", "GMT"));
        }
    }

    /** Old timestamps whose writer did not name its zone are taken to be in {@code zone}. */
    public static ParquetFooter read(ByteSource file, long length, TimeZone zone, Reservation parent) {
        int footerBytes = footerBytes(file, length);
        long contentEnd = length - TAIL_BYTES - footerBytes;
        FileMetaData metadata = new FileMetaData();
        try (Reservation memory = parent.child("footer of a Parquet file")) {
            memory.grow(footerBytes);
            byte[] bytes = new byte[footerBytes];
            file.read(contentEnd, bytes, 0, footerBytes);
            if (Thrift.parse(metadata, bytes) == Thrift.MALFORMED) {
                throw file.corrupt("its footer is malformed");
            }
        }
        if (metadata.isSetEncryption_algorithm()) {
            throw encrypted(file);
        }
        Map<String, String> notes = new HashMap<>();
        for (KeyValue note : Objects.requireNonNullElse(metadata.getKey_value_metadata(), List.<KeyValue>of())) {
            notes.put(note.getKey(), Objects.requireNonNullElse(note.getValue(), ""));
        }
        SchemaTree tree = new SchemaTree(
                requireNonNull(metadata.getSchema()),
                SparkSchema.intervals(notes.getOrDefault(SparkSchema.FOOTER_KEY, ""), file),
                file);
        List<Field> columns = tree.read();
        return new ParquetFooter(
                columns,
                columns.stream()
                        .collect(Collectors.groupingBy(column -> column.name().toLowerCase(Locale.ROOT))),
                sections(file, metadata, tree.leaves()),
                metadata.getNum_rows(),
                contentEnd,
                Objects.requireNonNullElse(metadata.getCreated_by(), ""),
                metadata.getColumn_orders() != null
                        && metadata.getColumn_orders().stream().allMatch(order -> order.isSetTYPE_ORDER()),
                Legacy.of(notes, zone),
                512 + (long) HEAP_PER_FOOTER_BYTE * footerBytes);
    }

    private static int footerBytes(ByteSource file, long length) {
        byte[] tail = new byte[TAIL_BYTES];
        if (length < MAGIC.length() + TAIL_BYTES) {
            throw file.failure("it is too short to be a Parquet file", null);
        }
        file.read(length - TAIL_BYTES, tail, 0, TAIL_BYTES);
        String magic = new String(tail, Integer.BYTES, MAGIC.length(), StandardCharsets.US_ASCII);
        if (magic.equals(ENCRYPTED_MAGIC)) {
            throw encrypted(file);
        }
        if (!magic.equals(MAGIC)) {
            file.read(0, tail, 0, MAGIC.length());
            throw new String(tail, StandardCharsets.US_ASCII).startsWith(MAGIC)
                    ? file.corrupt("it has no footer")
                    : file.failure("it is not a Parquet file", null);
        }
        int bytes = Words.littleInt(tail, 0);
        if (bytes < 0 || bytes > length - TAIL_BYTES - MAGIC.length()) {
            throw file.corrupt("its footer is longer than it is");
        }
        if (bytes > MOST_FOOTER_BYTES) {
            throw file.failure("it is corrupt, or its footer is larger than 256 MiB", null);
        }
        return bytes;
    }

    private static List<RowGroupSection> sections(ByteSource file, FileMetaData metadata, int leaves) {
        List<RowGroupSection> sections = new ArrayList<>();
        long rows = 0;
        for (RowGroup group : requireNonNull(metadata.getRow_groups())) {
            if (group.getNum_rows() == 0) {
                continue;
            }
            List<ColumnChunk> chunks = requireNonNull(group.getColumns());
            if (group.getNum_rows() < 0
                    || group.getNum_rows() > MOST_SECTION_ROWS
                    || chunks.size() != leaves
                    || !chunks.stream()
                            .allMatch(chunk -> chunk.getMeta_data() != null
                                    && chunk.getMeta_data().getNum_values() >= group.getNum_rows())) {
                throw file.corrupt("a row group is malformed");
            }
            if (chunks.stream()
                    .anyMatch(chunk -> chunk.getFile_path() != null
                            && !chunk.getFile_path().isEmpty())) {
                throw file.failure("its columns lie in other files", null);
            }
            sections.add(new RowGroupSection(sections.size(), rows, (int) group.getNum_rows(), chunks));
            rows += group.getNum_rows();
        }
        if (rows != metadata.getNum_rows()) {
            throw file.corrupt("its row groups do not add up to its number of rows");
        }
        return List.copyOf(sections);
    }

    private static TroupeException encrypted(ByteSource file) {
        return file.failure("it is encrypted", null);
    }
}
