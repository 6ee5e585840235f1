# Shoppers add items to carts and read them, by key alone. A few carts are busy, as when a family
# shares one or a page sends several adds at once.
name: shopping-cart
parameters:
  cart: {key: zipf, exponent: 0.7, count: 20%}
  item: sequence
mix: {add: 50, read: 50}
load: add
expect:
  items: {id: item, written-by: add, returned-by: read}
models:
  # The store adds the item itself.
  set:
    sql:
      setup: CREATE TABLE cart_items (cart bigint, item bigint, PRIMARY KEY (cart, item))
      add: INSERT INTO cart_items VALUES (:cart, :item)
      read: SELECT item FROM cart_items WHERE cart = :cart
    cql:
      setup: CREATE TABLE carts (id bigint PRIMARY KEY, items set<bigint>)
      add: UPDATE carts SET items = items + {:item} WHERE id = :cart
      read: {run: 'SELECT items FROM carts WHERE id = :cart', unnest: items}
    mongodb:
      add: |
        {update: "carts", updates: [{q: {_id: :cart}, u: {$addToSet: {items: :item}}, upsert: true}]}
      read:
        run: '{find: "carts", filter: {_id: :cart}, projection: {_id: 0}}'
        unnest: items
    redis:
      add: SADD cart::cart :item
      read: SMEMBERS cart::cart
  # The application reads the cart, changes it and writes it back, with no lock.
  rewrite:
    sql:
      setup: CREATE TABLE carts (id bigint PRIMARY KEY, items text)
      add:
        - {run: 'SELECT items FROM carts WHERE id = :cart', as: old}
        - |
          INSERT INTO carts VALUES (:cart, coalesce(:old.items, '') || ',' || :item)
          ON CONFLICT (id) DO UPDATE SET items = excluded.items
      read: {run: 'SELECT items FROM carts WHERE id = :cart', split: ','}
    mongodb:
      add:
        - {run: '{find: "carts", filter: {_id: :cart}}', unnest: items, as: old}
        - |
          {update: "carts", updates: [{
            q: {_id: :cart}, upsert: true,
            u: [{$set: {items: {$concatArrays: [:old.items.all, [:item]]}}}]}]}
      read:
        run: '{find: "carts", filter: {_id: :cart}, projection: {_id: 0}}'
        unnest: items
    redis:
      add:
        - {run: 'GETRANGE cart::cart 0 -1', as: old} # unlike GET, it answers for a new cart too
        - SET cart::cart :old.value,:item
      read: {run: 'GET cart::cart', split: ','}
