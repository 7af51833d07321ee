package dev.wrasse.drivers.link;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketTimeoutException;

/** A stream to a device that serves TCP. */
final class TcpConnection implements Connection {
  private static final int CONNECT_TIMEOUT_MS = 1000;

  private final Socket socket = new Socket();

  TcpConnection(InetSocketAddress address) throws IOException {
    try {
      socket.setTcpNoDelay(true);
      socket.setSoTimeout(READ_TIMEOUT_MS);
      socket.connect(address, CONNECT_TIMEOUT_MS);
    } catch (IOException e) {
      socket.close();
      throw e;
    }
  }

  @Override
  public int read(byte[] buffer) throws IOException {
    try {
      int count = socket.getInputStream().read(buffer);
      if (count < 0) {
        throw new EOFException("the device closed the connection");
      }
      return count;
    } catch (SocketTimeoutException nothingYet) {
      return 0;
    }
  }

  @Override
  public void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
