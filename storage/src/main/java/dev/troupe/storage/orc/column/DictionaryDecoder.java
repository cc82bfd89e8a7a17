package dev.troupe.storage.orc.column;

import dev.troupe.columnar.vector.Dictionary;
import dev.troupe.columnar.vector.DictionaryVector;
import dev.troupe.columnar.vector.Scratch;
import dev.troupe.columnar.vector.Vector;
import dev.troupe.storage.orc.stream.IntegerRun;
import dev.troupe.storage.orc.stream.Integers;
import dev.troupe.storage.orc.stream.Positions;
import dev.troupe.storage.orc.stream.SmallIntegers;
import dev.troupe.storage.store.ByteSource;

/** Strings that are stored as ids into their stripe's dictionary. */
abstract sealed class DictionaryDecoder implements ValueDecoder {
    private final Dictionary dictionary;
    private final ByteSource file;
    final Scratch scratch = new Scratch();

    private DictionaryDecoder(Dictionary dictionary, ByteSource file) {
        this.dictionary = dictionary;
        this.file = file;
    }

    static DictionaryDecoder of(Dictionary dictionary, IntegerRun ids, ByteSource file) {
        return dictionary.size() <= 1 << Byte.SIZE
                ? new Small(dictionary, new SmallIntegers(ids), file)
                : new Large(dictionary, new Integers(ids), file);
    }

    final Vector vector(int[] ids, int count) {
        int last = dictionary.size() - 1;
        int signs = 0;
        for (int i = 0; i < count; i++) {
            signs |= ids[i] | (last - ids[i]);
        }
        if (signs < 0) {
            throw file.corrupt("an id lies outside its dictionary");
        }
        return new DictionaryVector(dictionary, ids, null);
    }

    private static final class Small extends DictionaryDecoder {
        private final SmallIntegers stream;
        private byte[] loaded = {};

        Small(Dictionary dictionary, SmallIntegers stream, ByteSource file) {
            super(dictionary, file);
            this.stream = stream;
        }

        @Override
        public void seek(Positions positions) {
            stream.seek(positions);
        }

        @Override
        public void load(int count) {
            loaded = stream.load(count);
        }

        @Override
        public Vector all(int count) {
            byte[] narrow = loaded;
            int[] ids = scratch.ids(count);
            for (int i = 0; i < count; i++) {
                ids[i] = narrow[i] & 0xFF;
            }
            return vector(ids, count);
        }

        @Override
        public Vector pick(int[] rows, int count, Scratch out) {
            int[] ids = out.ids(count);
            for (int i = 0; i < count; i++) {
                ids[i] = loaded[rows[i]] & 0xFF;
            }
            return vector(ids, count);
        }
    }

    private static final class Large extends DictionaryDecoder {
        private final Integers stream;

        Large(Dictionary dictionary, Integers stream, ByteSource file) {
            super(dictionary, file);
            this.stream = stream;
        }

        @Override
        public void seek(Positions positions) {
            stream.seek(positions);
        }

        @Override
        public void load(int count) {
            stream.load(count);
        }

        @Override
        public Vector all(int count) {
            return narrowed(stream.all(), count, scratch);
        }

        @Override
        public Vector pick(int[] rows, int count, Scratch out) {
            return narrowed(stream.pick(rows, count, scratch.longs(count)), count, out);
        }

        private Vector narrowed(long[] wide, int count, Scratch out) {
            int[] ids = out.ids(count);
            for (int i = 0; i < count; i++) {
                ids[i] = (int) wide[i];
            }
            return vector(ids, count);
        }
    }
}
