package dev.troupe.storage.text;

import dev.troupe.ErrorCode;
import dev.troupe.TroupeException;
import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.table.FileIdentity;
import dev.troupe.storage.table.Split;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts one file, or some of its lines, into chunks. It is decoded in blocks of a fixed number of characters, and a chunk is
 * the records that end in one block. Unless records are lines, no place can be known for the start of one without all that
 * comes before, so blocks that another node is to parse are decoded and cut here too, which is many times quicker than
 * parsing. Thread-safe.
 */
final class TextFile<L extends Layout> implements AutoCloseable {
    static final int BLOCK = 1 << 19;
    static final int LONGEST_RECORD = 1 << 25;

    private final FileStore store;
    private final FileIdentity file;
    private final Charset encoding;
    private final TextFormat.Opener<L> opener;
    /** Ascending. */
    private final Deque<Split.TextBlocks> wanted;

    private final Supplier<Stretch> finder;
    private @Nullable Stretch stretch;
    private @Nullable Characters characters;
    private @Nullable L layout;
    private int nextBlock;
    /** The start of a record that the last block did not end, and how much of it the layout has seen. */
    private char[] carried = {};

    private int carriedSeen;
    /** The place in the stretch of the first carried character. */
    private long offset;

    /** If {@code byLines}, there is one piece, and it stands for {@link Stretch#linesOf} it. */
    TextFile(
            FileStore store,
            List<Split.TextBlocks> pieces,
            boolean byLines,
            Charset encoding,
            TextFormat.Opener<L> opener) {
        this.store = store;
        this.encoding = encoding;
        this.opener = opener;
        file = pieces.getFirst().file();
        wanted = new ArrayDeque<>(byLines ? List.of(new Split.TextBlocks(file, 0, Integer.MAX_VALUE, 0)) : pieces);
        finder = () -> byLines ? Stretch.linesOf(pieces.getFirst(), store) : Stretch.whole(file);
    }

    String path() {
        return file.path();
    }

    L layout() {
        return Objects.requireNonNull(layout);
    }

    /** Fills {@code chunk} with the next wanted records, which may be none; false if there are no more. */
    synchronized boolean next(Chunk<L> chunk) {
        try {
            while (!wanted.isEmpty() && !characters().ended()) {
                int block = cut(characters(), chunk);
                boolean isWanted = block >= wanted.getFirst().firstBlock();
                while (!wanted.isEmpty() && nextBlock >= wanted.getFirst().endBlock()) {
                    wanted.removeFirst();
                }
                if (isWanted) {
                    return true;
                }
            }
            return false;
        } catch (RuntimeException e) {
            wanted.clear();
            throw e;
        }
    }

    @Override
    public synchronized void close() {
        wanted.clear();
        if (characters != null) {
            characters.close();
        }
    }

    /** Opened by the first thread that asks for a chunk, so that no other waits for it. */
    private Characters characters() {
        if (characters == null) {
            stretch = finder.get();
            characters = new Characters(store, stretch, encoding);
        }
        return characters;
    }

    private Stretch stretch() {
        return Objects.requireNonNull(stretch);
    }

    /** Reads blocks until a record ends in one, and returns that block's number. */
    private int cut(Characters characters, Chunk<L> chunk) {
        int block = Characters.isCompressed(file) ? BLOCK : (int) Math.min(BLOCK, 2 * file.length() + 2);
        System.arraycopy(carried, 0, chunk.room(carried.length + block), 0, carried.length);
        int length = carried.length;
        int seen = carriedSeen;
        int start = 0;
        int end = 0;
        while (end == start && !characters.ended()) {
            if (length - start > LONGEST_RECORD) {
                throw failure(
                        ErrorCode.LIMIT_EXCEEDED,
                        offset + start,
                        0,
                        null,
                        "a record is longer than %d characters. Perhaps a quote is never closed"
                                .formatted(LONGEST_RECORD));
            }
            char[] text = chunk.room(length + block);
            length += characters.read(text, length, block);
            if (characters.undecodable() || (layout == null && length > 1 && (text[0] == 0 || text[1] == 0))) {
                throw failure(
                        ErrorCode.FAILED_READ_FILE,
                        characters.undecodable() ? offset + length : 0,
                        0,
                        null,
                        "it is not text in " + encoding
                                + ". The option encoding says what it is, such as UTF-16, windows-1252 or GBK");
            }
            if (layout == null) {
                chunk.set(this, 0, length > 0 && stretch().from() == 0 && text[0] == '\uFEFF' ? 1 : 0, length);
                layout = opener.open(chunk, characters.ended());
                start = layout.bodyStart();
                seen = start;
            }
            // A carriage return waits for the line feed that may follow.
            int visible = !characters.ended() && length > seen && text[length - 1] == '\r' ? length - 1 : length;
            end = layout.cut(text, start, seen, visible);
            seen = visible;
            nextBlock++;
        }
        String problem = characters.ended() ? layout().unfinished() : null;
        if (problem != null) {
            throw failure(ErrorCode.FAILED_READ_FILE, offset + end, 0, null, problem);
        }
        end = characters.ended() ? length : end;
        chunk.set(this, offset, start, end);
        carried = Arrays.copyOfRange(chunk.text(), end, length);
        carriedSeen = seen - end;
        offset += end;
        return nextBlock - 1;
    }

    /** A failure {@code moreLines} below the character at {@code place}. */
    TroupeException failure(ErrorCode code, long place, long moreLines, @Nullable String column, String problem) {
        return new TroupeException(
                code,
                "Cannot read %s, line %d%s: %s."
                        .formatted(
                                file.path(),
                                lineAt(place) + moreLines,
                                column == null ? "" : ", column " + column,
                                problem));
    }

    /** Only a failure needs a line's number, so the file is read again to count. */
    private long lineAt(long place) {
        // What lies before the stretch may not be decodable, but its line breaks are single bytes.
        long from = stretch().from();
        long before = from == 0 ? 0 : lineBreaks(new Stretch(file, 0, from), StandardCharsets.ISO_8859_1, from);
        return 1 + before + lineBreaks(stretch(), encoding, place);
    }

    private long lineBreaks(Stretch within, Charset charset, long place) {
        try (Characters again = new Characters(store, within, charset)) {
            char[] text = new char[Characters.READ_BYTES];
            long breaks = 0;
            char previous = 0;
            for (long left = place; left > 0 && !again.ended() && !again.undecodable(); ) {
                int count = (int) Math.min(left, again.read(text, 0, text.length));
                for (int i = 0; i < count; i++) {
                    breaks += text[i] == '\r' || (text[i] == '\n' && previous != '\r') ? 1 : 0;
                    previous = text[i];
                }
                left -= count;
            }
            return breaks;
        }
    }
}
