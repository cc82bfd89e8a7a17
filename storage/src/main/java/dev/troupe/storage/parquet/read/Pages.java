package dev.troupe.storage.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.troupe.TroupeException;
import dev.troupe.storage.parquet.file.PageCodecs;
import dev.troupe.storage.parquet.file.Thrift;
import dev.troupe.storage.scan.BufferPool.Buffers;
import dev.troupe.storage.store.ByteSource;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;

/** Walks the pages of one chunk. Passing over a page costs only its header. */
final class Pages implements AutoCloseable {
    private static final int USUAL_HEADER_BYTES = 256;
    private static final int MOST_HEADER_BYTES = 1 << 24;
    private static final int MOST_PAGE_BYTES = 1 << 30;

    /** A page larger than this must not be larger than the footer says that its chunk is. */
    private static final int TRUSTED_PAGE_BYTES = 1 << 22;

    private final ByteSource file;
    private final Buffers buffers;
    private final ColumnMetaData chunk;
    private final long end;
    private long next;
    private PageHeader header = new PageHeader();
    private byte[] body = {};

    Pages(ParquetFile file, ColumnMetaData chunk) {
        this.file = file.source();
        this.buffers = file.buffers();
        this.chunk = chunk;
        this.end = file.footer().contentEnd();
        rewind();
    }

    void rewind() {
        long dictionary = chunk.getDictionary_page_offset();
        next = dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
    }

    PageHeader next() {
        if (next <= 0 || next >= end) {
            throw file.corrupt("a page lies outside it");
        }
        int length = Thrift.MALFORMED;
        for (int window = USUAL_HEADER_BYTES; length == Thrift.MALFORMED; window *= 16) {
            if (window > MOST_HEADER_BYTES) {
                throw file.corrupt("the header of a page is malformed");
            }
            byte[] bytes = new byte[(int) Math.min(window, end - next)];
            file.read(next, bytes, 0, bytes.length);
            header = new PageHeader();
            length = Thrift.parse(header, bytes);
        }
        next += length;
        int stored = header.getCompressed_page_size();
        int expanded = header.getUncompressed_page_size();
        if (stored < 0
                || stored > end - next
                || expanded < 0
                || expanded > Math.max(TRUSTED_PAGE_BYTES, chunk.getTotal_uncompressed_size())) {
            throw file.corrupt("a page has an impossible size");
        }
        if (Math.max(stored, expanded) > MOST_PAGE_BYTES) {
            throw file.failure("it has a page of more than 1 GiB", null);
        }
        next += stored;
        return header;
    }

    /** The expanded content of the current page, valid until the next call. */
    Input body() {
        int stored = header.getCompressed_page_size();
        int expanded = header.getUncompressed_page_size();
        DataPageHeaderV2 second = header.getData_page_header_v2();
        boolean compressed =
                chunk.getCodec() != CompressionCodec.UNCOMPRESSED && (second == null || second.isIs_compressed());
        int length = compressed ? expanded : stored;
        if (body.length < length + Input.SLACK) {
            close();
            body = buffers.take(length + Input.SLACK);
        }
        if (compressed) {
            // Levels of the second version are never compressed.
            expand(
                    stored,
                    expanded,
                    second == null
                            ? 0
                            : (long) second.getRepetition_levels_byte_length()
                                    + second.getDefinition_levels_byte_length());
        } else {
            fetch(body, stored);
        }
        return new Input(body, 0, length, file);
    }

    @Override
    public void close() {
        buffers.give(body);
        body = new byte[0];
    }

    private void expand(int stored, int expanded, long levelBytes) {
        if (levelBytes < 0 || levelBytes > Math.min(stored, expanded)) {
            throw file.corrupt("the levels of a page are longer than it is");
        }
        int levels = (int) levelBytes;
        byte[] raw = buffers.take(stored);
        try {
            fetch(raw, stored);
            System.arraycopy(raw, 0, body, 0, levels);
            if (expanded > levels
                    && PageCodecs.expand(
                                    requireNonNull(chunk.getCodec()),
                                    raw,
                                    levels,
                                    stored - levels,
                                    body,
                                    levels,
                                    expanded - levels)
                            != expanded - levels) {
                throw file.corrupt("a page does not expand to its size");
            }
        } catch (TroupeException e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw file.corrupt("a page does not expand: " + e.getMessage());
        } finally {
            buffers.give(raw);
        }
    }

    private void fetch(byte[] target, int length) {
        file.read(next - length, target, 0, length);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(target, 0, length);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw file.corrupt("a page fails its checksum");
            }
        }
    }
}
