package dev.troupe.cluster;

import dev.troupe.ErrorCode;
import dev.troupe.Origin;
import dev.troupe.TroupeException;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;

/** Nodes do not authenticate each other and nothing is encrypted, so all connections stay on one machine. */
public final class Loopback {
    private Loopback() {}

    /** The address of {@code host}, which comes from {@code place} and must be a loopback one. */
    public static InetAddress require(String host, String place) {
        try {
            InetAddress address = InetAddress.getByName(host);
            if (address.isLoopbackAddress()) {
                return address;
            }
        } catch (UnknownHostException e) {
            throw new TroupeException(
                    ErrorCode.INVALID_SETTING_VALUE,
                    "The host '%s' in %s is unknown.".formatted(host, place),
                    Origin.UNKNOWN,
                    e);
        }
        throw new TroupeException(
                ErrorCode.INVALID_SETTING_VALUE,
                ("'%s' in %s is not a loopback address. Troupe does not encrypt its connections, so it uses only"
                                + " loopback addresses, such as 127.0.0.1.")
                        .formatted(host, place));
    }

    /** The one spelling of a host in a URI. Akka drops messages to a node that is called by another of its names. */
    public static String spell(InetAddress address) {
        return address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
    }
}
