package dev.troupe.storage.orc.file;

import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.MessageLite;
import dev.troupe.TroupeException;
import dev.troupe.storage.orc.stream.ByteStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Function;

/** Reads the protocol buffers in which ORC keeps its metadata. */
final class Messages {
    interface Parser<T> {
        T parse(ByteBuffer bytes) throws InvalidProtocolBufferException;
    }

    private Messages() {}

    /** Parses the whole of {@code stream}, and closes it. */
    static <T> T parse(ByteStream stream, Parser<T> parser, String what) {
        try (stream) {
            return parse(stream::corrupt, stream.loadRest(), parser, what);
        }
    }

    static <T> T parse(Function<String, TroupeException> corrupt, ByteBuffer bytes, Parser<T> parser, String what) {
        try {
            return parser.parse(bytes);
        } catch (InvalidProtocolBufferException e) {
            throw corrupt.apply(what + " is malformed");
        }
    }

    /** Roughly what parsed statistics take of the heap. */
    static long heapBytes(List<? extends MessageLite> messages) {
        long bytes = 0;
        for (MessageLite message : messages) {
            bytes += 200L + 2L * message.getSerializedSize();
        }
        return bytes;
    }
}
