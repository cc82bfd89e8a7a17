package dev.troupe.storage.text;

import dev.troupe.storage.store.FileStore;
import dev.troupe.storage.table.Split;
import java.nio.charset.Charset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The chunks of some files, for several threads. Each takes a file, or some lines, of its own while there are any, and then helps another. */
final class ChunkSupply<L extends Layout> implements AutoCloseable {
    private final Function<List<Split.TextBlocks>, TextFile<L>> opener;
    private final Deque<List<Split.TextBlocks>> waiting = new ArrayDeque<>();
    private final Deque<TextFile<L>> open = new ArrayDeque<>();
    private final int usefulReaders;

    ChunkSupply(
            FileStore store,
            List<Split.TextBlocks> pieces,
            Entry entry,
            Charset encoding,
            TextFormat.Opener<L> layouts) {
        opener = ofFile ->
                new TextFile<>(store, ofFile, entry.of(ofFile.getFirst().file(), encoding), encoding, layouts);
        long blocks = 0;
        for (Split.TextBlocks piece : pieces) {
            Split.TextBlocks last = waiting.isEmpty() ? null : waiting.getLast().getLast();
            if (last == null
                    || !last.file().equals(piece.file())
                    || !sharesPass(last, piece, entry.of(piece.file(), encoding))) {
                waiting.add(new ArrayList<>());
            }
            waiting.getLast().add(piece);
            blocks += Math.max(
                    1,
                    Math.min(piece.endBlock(), Math.ceilDiv(TextFormat.estimatedLength(piece.file()), TextFile.BLOCK))
                            - piece.firstBlock());
        }
        usefulReaders = Math.clamp(blocks, 1, Integer.MAX_VALUE);
    }

    /** Whether one pass should read two pieces of a file, because it costs something to enter that. */
    private static boolean sharesPass(Split.TextBlocks first, Split.TextBlocks second, Entry entry) {
        return switch (entry) {
            case START -> first.endBlock() <= second.firstBlock();
            case RECORD -> first.endBlock() == second.firstBlock();
            case LINE -> false;
        };
    }

    int usefulReaders() {
        return usefulReaders;
    }

    /** Fills {@code chunk} anew; false if nothing is left. */
    boolean next(Chunk<L> chunk) {
        for (TextFile<L> file = choose(chunk); file != null; file = choose(chunk)) {
            if (file.next(chunk)) {
                return true;
            }
            finish(file);
        }
        return false;
    }

    @Override
    public synchronized void close() {
        waiting.clear();
        open.forEach(TextFile::close);
        open.clear();
    }

    private synchronized @Nullable TextFile<L> choose(Chunk<L> chunk) {
        for (TextFile<L> file : open) {
            if (chunk.isOf(file)) {
                return file;
            }
        }
        TextFile<L> file = waiting.isEmpty() ? open.poll() : opener.apply(waiting.removeFirst());
        if (file != null) {
            open.add(file);
        }
        return file;
    }

    private synchronized void finish(TextFile<L> file) {
        if (open.remove(file)) {
            file.close();
        }
    }
}
