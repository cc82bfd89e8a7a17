package dev.troupe.storage.orc.file;

import dev.troupe.storage.orc.stream.ByteStream;
import dev.troupe.storage.orc.stream.Compression;
import dev.troupe.storage.scan.BufferPool.Buffers;
import dev.troupe.storage.scan.MetadataCache;
import dev.troupe.storage.store.ByteSource;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcProto;

/**
 * The end of a file, checked so that every stripe lies inside the file.
 *
 * @param columnsByName keyed in lower case
 * @param stripes those that have rows
 * @param indexStride the rows between entries of the row indexes, or 0 if there are none to use
 * @param hybridCalendar whether days before October 1582 are Julian
 * @param instantsZone the writer's zone if its timestamps are exact instants, as Troupe's are; otherwise empty
 * @param stripeStatisticsOffset where the statistics of the stripes lie
 */
public record Footer(
        Compression compression,
        List<FileColumn> columns,
        Map<String, List<FileColumn>> columnsByName,
        List<Stripe> stripes,
        long rowCount,
        int indexStride,
        boolean hybridCalendar,
        String instantsZone,
        Writer writer,
        List<OrcProto.ColumnStatistics> statistics,
        long stripeStatisticsOffset,
        long stripeStatisticsBytes)
        implements MetadataCache.Entry {
    /** The key under which Troupe notes {@link #instantsZone}. */
    public static final String INSTANTS_ZONE = "dev.troupe.instants-zone";

    private static final String MAGIC = "ORC";
    private static final int MOST_POSTSCRIPT_BYTES = 255;
    private static final int USUAL_CHUNK_BYTES = 1 << 18;
    private static final int MOST_CHUNK_BYTES = 1 << 24;
    private static final int USUAL_GROUP_ROWS = 10_000;
    private static final int MOST_GROUP_ROWS = 1 << 17;

    /** Which library wrote a file, and which of its faults had been fixed by then. */
    public record Writer(boolean isJava, int version) {}

    static Footer read(ByteSource file, long length, Buffers buffers) {
        if (length == 0) {
            throw file.failure("it is empty, which no ORC file is", null);
        }
        byte[] tail = new byte[(int) Math.min(length, MOST_POSTSCRIPT_BYTES + 1)];
        file.read(length - tail.length, tail, 0, tail.length);
        int postscriptBytes = tail[tail.length - 1] & 0xFF;
        OrcProto.PostScript postscript = postscript(file, tail, postscriptBytes);
        Compression compression = compression(file, postscript);

        long footerEnd = length - 1 - postscriptBytes;
        long footerBytes = postscript.getFooterLength();
        long statisticsBytes = postscript.getMetadataLength();
        if (!fit(footerEnd, footerBytes, statisticsBytes)) {
            throw file.corrupt("its footer is longer than it is");
        }
        long contentEnd = footerEnd - footerBytes - statisticsBytes;
        OrcProto.Footer footer = Messages.parse(
                new ByteStream(file, compression, buffers, footerEnd - footerBytes, footerBytes),
                OrcProto.Footer::parseFrom,
                "its footer");
        List<FileColumn> columns = TypeTree.columns(footer.getTypesList(), file);
        int stride = footer.getRowIndexStride();
        return new Footer(
                compression,
                columns,
                columns.stream()
                        .collect(Collectors.groupingBy(column -> column.name().toLowerCase(Locale.ROOT))),
                stripes(file, footer, contentEnd),
                footer.getNumberOfRows(),
                stride > 0 && stride <= MOST_GROUP_ROWS ? stride : 0,
                footer.getCalendar() != OrcProto.CalendarKind.PROLEPTIC_GREGORIAN,
                footer.getMetadataList().stream()
                        .filter(item -> item.getName().equals(INSTANTS_ZONE))
                        .map(item -> item.getValue().toStringUtf8())
                        .findAny()
                        .orElse(""),
                new Writer(footer.getWriter() == 0, postscript.getWriterVersion()),
                footer.getStatisticsList(),
                contentEnd,
                statisticsBytes);
    }

    /** The rows that are skipped, shared out and cached together. A file with no index is cut up all the same. */
    public int groupRows() {
        return indexStride > 0 ? indexStride : USUAL_GROUP_ROWS;
    }

    @Override
    public long bytes() {
        return 512L + 64L * stripes.size() + 256L * columns.size() + Messages.heapBytes(statistics);
    }

    private static OrcProto.PostScript postscript(ByteSource file, byte[] tail, int length) {
        int from = tail.length - 1 - length;
        if (length <= MAGIC.length() || from < 0 || !hasMagic(tail, tail.length - 1 - MAGIC.length())) {
            // The oldest files have the magic only at their start.
            byte[] head = new byte[Math.min(MAGIC.length(), tail.length)];
            file.read(0, head, 0, head.length);
            if (head.length < MAGIC.length() || !hasMagic(head, 0)) {
                throw file.failure("it is not an ORC file", null);
            }
        }
        if (from < 0) {
            throw file.corrupt("it has no postscript");
        }
        OrcProto.PostScript postscript = Messages.parse(
                file::corrupt, ByteBuffer.wrap(tail, from, length), OrcProto.PostScript::parseFrom, "its postscript");
        if (!postscript.hasFooterLength()) {
            throw file.corrupt("it has no postscript");
        }
        if (postscript.getVersionCount() > 0 && postscript.getVersion(0) != 0) {
            throw file.failure(
                    "it is in version " + postscript.getVersion(0)
                            + " of the ORC format, and Troupe reads 0.11 and 0.12",
                    null);
        }
        return postscript;
    }

    private static boolean hasMagic(byte[] bytes, int at) {
        return new String(bytes, at, MAGIC.length(), StandardCharsets.US_ASCII).equals(MAGIC);
    }

    private static Compression compression(ByteSource file, OrcProto.PostScript postscript) {
        CompressionKind kind =
                CompressionKind.valueOf(postscript.getCompression().name());
        long chunkBytes = postscript.hasCompressionBlockSize() && kind != CompressionKind.NONE
                ? postscript.getCompressionBlockSize()
                : USUAL_CHUNK_BYTES;
        if (chunkBytes <= 0 || chunkBytes > MOST_CHUNK_BYTES) {
            throw file.corrupt("its compression block size is " + chunkBytes);
        }
        return new Compression(kind, (int) chunkBytes);
    }

    private static List<Stripe> stripes(ByteSource file, OrcProto.Footer footer, long contentEnd) {
        List<Stripe> stripes = new ArrayList<>();
        long rows = 0;
        for (int number = 0; number < footer.getStripesCount(); number++) {
            OrcProto.StripeInformation stripe = footer.getStripes(number);
            if (!fit(
                            contentEnd,
                            stripe.getOffset(),
                            stripe.getIndexLength(),
                            stripe.getDataLength(),
                            stripe.getFooterLength())
                    || !fit(Integer.MAX_VALUE - MOST_GROUP_ROWS, stripe.getNumberOfRows())) {
                throw file.corrupt("a stripe lies outside it");
            }
            if (stripe.getNumberOfRows() > 0) {
                stripes.add(new Stripe(
                        number,
                        rows,
                        (int) stripe.getNumberOfRows(),
                        stripe.getOffset(),
                        stripe.getIndexLength() + stripe.getDataLength(),
                        stripe.getFooterLength()));
            }
            rows += stripe.getNumberOfRows();
        }
        if (rows != footer.getNumberOfRows()) {
            throw file.corrupt("its stripes do not add up to its number of rows");
        }
        return List.copyOf(stripes);
    }

    /** Whether unsigned {@code lengths} add up to no more than {@code room}. */
    static boolean fit(long room, long... lengths) {
        for (long length : lengths) {
            if (length < 0 || length > room) {
                return false;
            }
            room -= length;
        }
        return true;
    }
}
