package dev.troupe.cluster;

import akka.actor.ExtendedActorSystem;
import akka.actor.typed.ActorSystem;
import akka.actor.typed.javadsl.Adapter;
import akka.serialization.ByteBufferSerializer;
import akka.serialization.SerializationExtension;
import akka.serialization.SerializerWithStringManifest;
import java.nio.ByteBuffer;

/** Akka's door to a {@link Codec}. Every message carries the fingerprint as its manifest. */
public class MessageSerializer extends SerializerWithStringManifest implements ByteBufferSerializer {
    /** "TRPE" */
    private static final int IDENTIFIER = 0x54525045;

    private final Codec codec;

    MessageSerializer(Codec codec) {
        this.codec = codec;
    }

    /** For a subclass that Akka's configuration names. */
    protected MessageSerializer(ExtendedActorSystem system, Protocol protocol) {
        this(protocol.codec(() -> Adapter.toTyped(system)));
    }

    /** The codec with which a node of a cluster sends its messages. */
    public static Codec codecOf(ActorSystem<?> system) {
        return ((MessageSerializer) SerializationExtension.get(system)
                        .serializerByIdentity()
                        .apply(IDENTIFIER))
                .codec;
    }

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public String manifest(Object message) {
        return codec.fingerprint();
    }

    @Override
    public byte[] toBinary(Object message) {
        return codec.encode(message);
    }

    @Override
    public void toBinary(Object message, ByteBuffer target) {
        codec.encode(message, target);
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) {
        return fromBinary(ByteBuffer.wrap(bytes), manifest);
    }

    @Override
    public Object fromBinary(ByteBuffer bytes, String manifest) {
        if (!manifest.equals(codec.fingerprint())) {
            throw new IllegalArgumentException("The message comes from a different build of Troupe");
        }
        return codec.decode(bytes, Message.class);
    }
}
