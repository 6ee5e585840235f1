package dev.storebench.adapters.mongodb;

import dev.storebench.adapters.api.Profile;
import dev.storebench.adapters.api.Reply;
import dev.storebench.adapters.api.Request;
import dev.storebench.adapters.api.Store;
import dev.storebench.adapters.api.StoreException;
import dev.storebench.adapters.api.Usage;
import dev.storebench.adapters.api.YcsbStore;
import java.util.List;

/**
 * A collection of the user's. storebench's own documents are the same as YCSB's, so this only keeps
 * its store from removing or adding anything.
 *
 * @param upserts whether an insert replaces a document that exists
 */
record YcsbCollection(Store documents, boolean upserts) implements YcsbStore {
  @Override
  public void create() throws StoreException {
    documents.create();
  }

  @Override
  public void load(List<Request> batch) throws StoreException {
    documents.load(batch);
  }

  @Override
  public Profile describe() throws StoreException {
    return documents.describe();
  }

  @Override
  public Store strongest() throws StoreException {
    return new YcsbCollection(documents.strongest(), upserts);
  }

  @Override
  public void read(Request request, Reply reply) throws StoreException {
    documents.read(request, reply);
  }

  @Override
  public void scan(Request request, Reply reply) throws StoreException {
    documents.scan(request, reply);
  }

  @Override
  public void insert(Request request) throws StoreException {
    if (upserts) {
      documents.upsert(request);
    } else {
      documents.insert(request);
    }
  }

  @Override
  public void upsert(Request request) throws StoreException {
    documents.upsert(request);
  }

  @Override
  public boolean update(Request request) throws StoreException {
    return documents.update(request);
  }

  @Override
  public void delete(Request request) throws StoreException {
    documents.delete(request);
  }

  @Override
  public List<Usage> usage() throws StoreException {
    return documents.usage();
  }

  @Override
  public void close() {
    documents.close();
  }
}
