package dev.troupe.storage.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.troupe.storage.parquet.file.Field;
import dev.troupe.storage.store.ByteSource;
import java.util.Arrays;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** The parts of a data page of either version. Levels that can only be 0 are not stored, and not to be read. */
record DataPage(HybridRuns repetitions, HybridRuns definitions, Encoding encoding, Input values) {
    /** The number of entries, each a value or a NULL at some level; 0 for a page that holds no data. */
    static int entries(PageHeader header, ByteSource file) {
        int entries = 0;
        if (header.getType() == PageType.DATA_PAGE) {
            entries = header.getData_page_header() != null && !header.isSetData_page_header_v2()
                    ? header.getData_page_header().getNum_values()
                    : -1;
        } else if (header.getType() == PageType.DATA_PAGE_V2) {
            entries = header.getData_page_header_v2() != null
                    ? header.getData_page_header_v2().getNum_values()
                    : -1;
        }
        if (entries < 0) {
            throw file.corrupt("the header of a page is malformed");
        }
        return entries;
    }

    static DataPage of(PageHeader header, Input in, Field.Leaf leaf) {
        int repetitionBits = HybridRuns.widthOf(leaf.repetition());
        int definitionBits = HybridRuns.widthOf(leaf.definition());
        if (header.getType() == PageType.DATA_PAGE_V2) {
            DataPageHeaderV2 page = requireNonNull(header.getData_page_header_v2());
            return new DataPage(
                    new HybridRuns(in.part(page.getRepetition_levels_byte_length()), repetitionBits),
                    new HybridRuns(in.part(page.getDefinition_levels_byte_length()), definitionBits),
                    requireNonNull(page.getEncoding()),
                    in);
        }
        DataPageHeader page = requireNonNull(header.getData_page_header());
        return new DataPage(
                levels(in, page.getRepetition_level_encoding(), repetitionBits, page.getNum_values()),
                levels(in, page.getDefinition_level_encoding(), definitionBits, page.getNum_values()),
                requireNonNull(page.getEncoding()),
                in);
    }

    private static HybridRuns levels(Input in, @Nullable Encoding encoding, int width, int count) {
        if (width == 0) {
            return new HybridRuns(in.part(0), 0);
        }
        if (encoding == Encoding.RLE) {
            return new HybridRuns(in.measuredPart(), width);
        }
        if (encoding != Encoding.BIT_PACKED) {
            throw in.file.corrupt("levels have the encoding " + encoding);
        }
        // The oldest writers pack levels from the highest bit on, with no header. They are rewritten as one endless
        // packed run.
        Input packed = in.part(((long) count * width + 7) >>> 3);
        byte[] header = {-1, -1, -1, -1, 0x0F};
        byte[] run = Arrays.copyOf(header, header.length + packed.remaining() + Input.SLACK);
        for (long bit = 0; bit < (long) count * width; bit++) {
            long mirrored = bit - bit % width + width - 1 - bit % width;
            int set = packed.data[packed.position + (int) (bit >>> 3)] >>> (7 - (int) (bit & 7)) & 1;
            run[header.length + (int) (mirrored >>> 3)] |= (byte) (set << (int) (mirrored & 7));
        }
        return new HybridRuns(new Input(run, 0, run.length - Input.SLACK, in.file), width);
    }
}
