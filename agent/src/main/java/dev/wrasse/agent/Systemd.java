package dev.wrasse.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.jna.Library;
import com.sun.jna.Native;
import com.sun.jna.NativeLong;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Tells systemd how the agent is, by sd_notify's protocol. Outside systemd it does nothing. */
public final class Systemd {
  private static final int AF_UNIX = 1;
  private static final int SOCK_DGRAM = 2;
  private static final int MSG_DONTWAIT = 0x40;

  private final @Nullable String socketPath;

  /** Java's own Unix sockets are streams only, and systemd's takes datagrams. */
  private interface Libc extends Library {
    int socket(int domain, int type, int protocol);

    NativeLong sendto(
        int socket,
        byte[] message,
        NativeLong length,
        int flags,
        byte[] address,
        int addressLength);

    int close(int socket);
  }

  public Systemd(@Nullable String socketPath) {
    this.socketPath = socketPath;
  }

  public void tell(String message) {
    if (socketPath == null) {
      return;
    }
    // A leading @ stands for the zero byte of an abstract address.
    byte[] path = socketPath.replaceFirst("^@", "\0").getBytes(UTF_8);
    byte[] address =
        ByteBuffer.allocate(2 + path.length)
            .order(ByteOrder.nativeOrder())
            .putShort((short) AF_UNIX)
            .put(path)
            .array();
    byte[] bytes = message.getBytes(UTF_8);
    Libc libc = Native.load("c", Libc.class);
    int socket = libc.socket(AF_UNIX, SOCK_DGRAM, 0);
    libc.sendto(socket, bytes, new NativeLong(bytes.length), MSG_DONTWAIT, address, address.length);
    libc.close(socket);
  }
}
