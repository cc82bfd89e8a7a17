package dev.troupe.storage.orc.file;

import dev.troupe.columnar.domain.Domain;
import dev.troupe.columnar.domain.Range;
import dev.troupe.columnar.vector.Bytes;
import dev.troupe.storage.scan.Calendars;
import dev.troupe.storage.scan.MetadataCache;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.orc.OrcProto;
import org.apache.orc.util.BloomFilter;

/** The Bloom filters of one column's row groups in a stripe. It is empty if there are none to trust. */
public record BloomFilters(List<BloomFilter> groups) implements MetadataCache.Entry {
    static final BloomFilters NONE = new BloomFilters(List.of());

    private static final int MOST_VALUES = 1 << 10;
    private static final int MOST_HASHES = 64;

    /** Whether filters could tell anything about this domain: a few single values, which are hashed as they are stored. */
    public static boolean canTest(Footer footer, BoundColumn column, Domain domain) {
        boolean hashedAsRead = switch (column.stored().kind()) {
            // Early releases of the C++ writer hashed integers wrongly.
            case BYTE, SHORT, INT, LONG -> footer.writer().isJava();
            case DATE ->
                footer.writer().isJava() && !domain.overlaps(Range.closed(null, Calendars.FIRST_GREGORIAN_DAY));
            case STRING, VARCHAR, BINARY -> column.paddedLength() == 0;
            default -> false;
        };
        return hashedAsRead
                && !domain.nullAllowed()
                && domain.ranges().size() <= MOST_VALUES
                && domain.ranges().stream()
                        .allMatch(range -> range.low() != null && range.low().equals(range.high()));
    }

    static BloomFilters of(OrcProto.BloomFilterIndex index, int groups) {
        List<BloomFilter> filters = new ArrayList<>();
        for (OrcProto.BloomFilter filter : index.getBloomFilterList()) {
            LongBuffer packed = filter.getUtf8Bitset()
                    .asReadOnlyByteBuffer()
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer();
            long[] bits = new long[filter.hasUtf8Bitset() ? packed.remaining() : filter.getBitsetCount()];
            Arrays.setAll(bits, filter.hasUtf8Bitset() ? packed::get : filter::getBitset);
            if (bits.length == 0 || filter.getNumHashFunctions() < 1 || filter.getNumHashFunctions() > MOST_HASHES) {
                return NONE;
            }
            filters.add(new BloomFilter(bits, filter.getNumHashFunctions()));
        }
        return filters.size() == groups ? new BloomFilters(filters) : NONE;
    }

    /** For a domain that passes {@link #canTest}. */
    public boolean mayHold(int group, Domain domain) {
        return groups.isEmpty()
                || domain.ranges().stream()
                        .anyMatch(point -> point.low() instanceof Bytes text
                                ? groups.get(group).testBytes(text.array(), 0, text.array().length)
                                : groups.get(group).testLong((Long) Objects.requireNonNull(point.low())));
    }

    @Override
    public long bytes() {
        return 256
                + groups.stream().mapToLong(filter -> 64 + filter.sizeInBytes()).sum();
    }
}
