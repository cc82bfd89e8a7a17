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
 * Cuts one file, or a stretch of it, into chunks. It is decoded in blocks of a fixed number of characters, and a chunk is
 * the records that end in one block. If the file can be entered only at its start, blocks that another node is to parse are
 * decoded and cut here too, which is many times quicker than parsing. Thread-safe.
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

    private final Entry entry;
    private final Supplier<Stretch> lines;
    private @Nullable Stretch stretch;
    private @Nullable Characters characters;
    private @Nullable L layout;
    private int nextBlock;
    /** The start of a record that the last block did not end, and how much of it the layout has seen. */
    private char[] carried = {};

    private int carriedSeen;
    /** The place in the stretch of the first carried character. */
    private long offset;

    /** Unless the file is entered at its start, the pieces are neighbours, and stand for the records that start in those bytes. */
    TextFile(
            FileStore store,
            List<Split.TextBlocks> pieces,
            Entry entry,
            Charset encoding,
            TextFormat.Opener<L> opener) {
        this.store = store;
        this.encoding = encoding;
        this.opener = opener;
        file = pieces.getFirst().file();
        this.entry = entry;
        wanted = new ArrayDeque<>(
                entry == Entry.START ? pieces : List.of(new Split.TextBlocks(file, 0, Integer.MAX_VALUE, 0)));
        lines = () -> Stretch.linesOf(
                file,
                (long) pieces.getFirst().firstBlock() * BLOCK,
                (long) pieces.getLast().endBlock() * BLOCK,
                store);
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
            while (!wanted.isEmpty() && !characters(chunk).ended()) {
                int block = cut(characters(chunk), chunk);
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
    private Characters characters(Chunk<L> buffer) {
        if (characters == null) {
            stretch = switch (entry) {
                case START -> Stretch.whole(file);
                case RECORD -> records(lines.get(), buffer);
                case LINE -> lines.get();
            };
            characters = new Characters(store, stretch, encoding);
        }
        return characters;
    }

    /** The records that start in some lines. */
    private Stretch records(Stretch within, Chunk<L> buffer) {
        if (within.length() == file.length()) {
            return within;
        }
        stretch = Stretch.whole(file);
        try (Characters head = new Characters(store, stretch, encoding)) {
            openLayout(head, buffer, readBlock(head, buffer, 0));
        }
        if (within.length() == 0) {
            return within;
        }
        long body = Characters.storedLength(buffer.text(), 0, layout().bodyStart(), encoding);
        long from = recordStart(body, within.from(), buffer);
        long to = recordStart(body, within.to(), buffer);
        if (to < from) {
            stretch = within;
            throw failure(ErrorCode.FAILED_READ_FILE, 0, 0, null, "the record that this line belongs to never ends");
        }
        return new Stretch(file, from, to);
    }

    private long recordStart(long body, long line, Chunk<L> buffer) {
        if (line <= body || line == file.length()) {
            return Math.max(line, body);
        }
        Lines.Source source = (from, to) -> {
            stretch = Stretch.linesOf(file, from, to, store);
            return new Lines(store, stretch, encoding, buffer, this::notText);
        };
        return Math.min(file.length(), layout().recordStart(body, line, source));
    }

    private Stretch stretch() {
        return Objects.requireNonNull(stretch);
    }

    /** Reads blocks until a record ends in one, and returns that block's number. */
    private int cut(Characters characters, Chunk<L> chunk) {
        System.arraycopy(carried, 0, chunk.room(carried.length), 0, carried.length);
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
            length = readBlock(characters, chunk, length);
            if (layout == null) {
                openLayout(characters, chunk, length);
                start = layout().bodyStart();
                seen = start;
            }
            int visible = Math.max(seen, characters.settled(chunk.text(), length));
            end = layout().cut(chunk.text(), start, seen, visible);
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

    /** Adds a block to the {@code length} characters in the chunk's buffer, and returns their new number. */
    private int readBlock(Characters characters, Chunk<L> chunk, int length) {
        int block = Characters.isCompressed(file) ? BLOCK : (int) Math.min(BLOCK, 2 * file.length() + 2);
        int filled = length + characters.read(chunk.room(length + block), length, block);
        if (characters.undecodable()) {
            throw notText(offset + filled);
        }
        return filled;
    }

    private void openLayout(Characters characters, Chunk<L> head, int length) {
        char[] text = head.text();
        if (length > 1 && (text[0] == 0 || text[1] == 0)) {
            throw notText(0);
        }
        head.set(this, 0, length > 0 && stretch().from() == 0 && text[0] == '\uFEFF' ? 1 : 0, length);
        layout = opener.open(head, characters.ended());
    }

    private TroupeException notText(long place) {
        return failure(
                ErrorCode.FAILED_READ_FILE,
                place,
                0,
                null,
                "it is not text in " + encoding
                        + ". The option encoding says what it is, such as UTF-16, windows-1252 or GBK");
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
