package dev.troupe.storage.orc.file;

import dev.troupe.storage.scan.MetadataCache;
import dev.troupe.storage.store.ByteSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.OrcProto;

/**
 * A stripe's streams, and how its columns are encoded.
 *
 * @param writerZone the time zone of its timestamps; empty in the oldest files
 */
public record StripeLayout(Map<Name, Extent> streams, List<OrcProto.ColumnEncoding> encodings, String writerZone)
        implements MetadataCache.Entry {
    record Name(int column, OrcProto.Stream.Kind kind) {}

    record Extent(long offset, long length) {}

    static StripeLayout of(OrcProto.StripeFooter footer, Stripe stripe, ByteSource file) {
        Map<Name, Extent> streams = new HashMap<>();
        long used = 0;
        for (OrcProto.Stream stream : footer.getStreamsList()) {
            if (!Footer.fit(stripe.streamBytes(), used, stream.getLength())) {
                throw file.corrupt("a stream lies outside its stripe");
            }
            if (stream.hasKind() && stream.getLength() > 0) {
                streams.put(
                        new Name(stream.getColumn(), stream.getKind()),
                        new Extent(stripe.offset() + used, stream.getLength()));
            }
            used += stream.getLength();
        }
        return new StripeLayout(streams, footer.getColumnsList(), footer.getWriterTimezone());
    }

    /** Whether the stripe has such a stream, with something in it. */
    public boolean has(FileColumn column, OrcProto.Stream.Kind kind) {
        return streams.containsKey(new Name(column.id(), kind));
    }

    /** A stream that is left out is empty. */
    Extent extent(FileColumn column, OrcProto.Stream.Kind kind) {
        return streams.getOrDefault(new Name(column.id(), kind), new Extent(0, 0));
    }

    @Override
    public long bytes() {
        return 256L + 100L * streams.size() + 64L * encodings.size();
    }
}
