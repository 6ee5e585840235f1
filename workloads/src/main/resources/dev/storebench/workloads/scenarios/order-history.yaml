# A shop shows a customer with their payment options and an order with its products, and adds up
# sales by region, country and city. Each region has 5 countries, and each country 10 cities.
name: order-history
parameters:
  customer: {key: uniform, count: 10%}
  name: {text: 20, of: customer}
  option: {choice: [card, invoice, transfer, voucher, wallet]}
  options: {list: option, size: [1, 3], distinct: true, of: customer}
  city: {key: uniform, count: 200, of: customer}
  country: {divide: [city, 10]}
  region: {divide: [country, 5]}
  product: {key: zipf, count: 2%}
  title: {text: 30, of: product}
  price: {integer: [100, 9999], of: product}
  quantity: {integer: [1, 4]}
  amount: {multiply: [price, quantity]}
  lines: {list: [product, title, price, quantity, amount], size: [1, 5], distinct: true}
  new_order: sequence
  old_order: {key: uniform}
mix: {customer: 35, order: 40, place: 22, regions: 1, countries: 1, cities: 1}
load: {register: customer, stock: product, place: 100%}
models:
  # Each fact is stored once, and reads join.
  joins:
    sql:
      setup: |
        CREATE TABLE customers (id bigint PRIMARY KEY, name text, region int, country int, city int);
        CREATE INDEX customers_by_place ON customers (region, country);
        CREATE TABLE payment_options (customer bigint, kind text, PRIMARY KEY (customer, kind));
        CREATE TABLE products (id bigint PRIMARY KEY, title text, price int);
        CREATE TABLE orders (id bigint PRIMARY KEY, customer bigint);
        CREATE INDEX orders_by_customer ON orders (customer);
        CREATE TABLE lines (order_id bigint, product bigint, quantity int, PRIMARY KEY (order_id, product))
      register:
        - INSERT INTO customers VALUES (:customer, :name, :region, :country, :city)
        - {each: options, run: 'INSERT INTO payment_options VALUES (:customer, :options.value)'}
      stock: INSERT INTO products VALUES (:product, :title, :price)
      place:
        transaction:
          - INSERT INTO orders VALUES (:new_order, :customer)
          - {each: lines, run: 'INSERT INTO lines VALUES (:new_order, :lines.product, :lines.quantity)'}
      customer: |
        SELECT name, kind FROM customers JOIN payment_options ON customer = id WHERE id = :customer
      order: |
        SELECT customer, title, price, quantity
        FROM orders JOIN lines ON order_id = orders.id JOIN products ON products.id = product
        WHERE orders.id = :old_order
      regions: |
        SELECT region, sum(price * quantity)
        FROM customers JOIN orders ON customer = customers.id
          JOIN lines ON order_id = orders.id JOIN products ON products.id = product
        GROUP BY region
      countries: |
        SELECT country, sum(price * quantity)
        FROM customers JOIN orders ON customer = customers.id
          JOIN lines ON order_id = orders.id JOIN products ON products.id = product
        WHERE region = :region GROUP BY country
      cities: |
        SELECT city, sum(price * quantity)
        FROM customers JOIN orders ON customer = customers.id
          JOIN lines ON order_id = orders.id JOIN products ON products.id = product
        WHERE region = :region AND country = :country GROUP BY city
  # Lists hold the options and the lines, with copies of the products' fields. Sales are added up
  # when they are read.
  copies:
    sql: &copies
      setup: &tables |
        CREATE TABLE customers (id bigint PRIMARY KEY, name text, options jsonb);
        CREATE TABLE products (id bigint PRIMARY KEY, title text, price int);
        CREATE TABLE orders (id bigint PRIMARY KEY, customer bigint, region int, country int, city int, lines jsonb);
        CREATE INDEX orders_by_place ON orders (region, country)
      stock: INSERT INTO products VALUES (:product, :title, :price)
      place: &order INSERT INTO orders VALUES (:new_order, :customer, :region, :country, :city, :lines)
    sqlite:
      <<: &lite
        register: INSERT INTO customers VALUES (:customer, :name, :options)
        customer: SELECT name, value FROM customers, json_each(options) WHERE customers.id = :customer
        order: |
          SELECT customer, value ->> 'title', value ->> 'price', value ->> 'quantity'
          FROM orders, json_each(lines) WHERE orders.id = :old_order
      regions: SELECT region, sum(value ->> 'amount') FROM orders, json_each(lines) GROUP BY region
      countries: |
        SELECT country, sum(value ->> 'amount') FROM orders, json_each(lines)
        WHERE region = :region GROUP BY country
      cities: |
        SELECT city, sum(value ->> 'amount') FROM orders, json_each(lines)
        WHERE region = :region AND country = :country GROUP BY city
    postgres:
      <<: &postgres
        register: INSERT INTO customers VALUES (:customer, :name, to_jsonb(:options::text[]))
        customer: {run: 'SELECT name, options FROM customers WHERE id = :customer', unnest: options}
        order: &unpacked
          run: SELECT customer, lines FROM orders WHERE id = :old_order
          unnest: lines
          select: [customer, title, price, quantity]
      regions: |
        SELECT region, sum((line -> 'amount')::bigint) FROM orders, jsonb_array_elements(lines) line
        GROUP BY region
      countries: |
        SELECT country, sum((line -> 'amount')::bigint) FROM orders, jsonb_array_elements(lines) line
        WHERE region = :region GROUP BY country
      cities: |
        SELECT city, sum((line -> 'amount')::bigint) FROM orders, jsonb_array_elements(lines) line
        WHERE region = :region AND country = :country GROUP BY city
    mongodb:
      <<: &documents
        register: '{insert: "customers", documents: [{_id: :customer, name: :name, options: :options}]}'
        stock: '{insert: "products", documents: [{_id: :product, title: :title, price: :price}]}'
        customer:
          run: '{find: "customers", filter: {_id: :customer}, projection: {_id: 0}}'
          unnest: options
        order:
          <<: *unpacked
          run: '{find: "orders", filter: {_id: :old_order}}'
      setup: '{createIndexes: "orders", indexes: [{name: "place", key: {region: 1, country: 1}}]}'
      place: &document |
        {insert: "orders", documents: [{_id: :new_order, customer: :customer,
          region: :region, country: :country, city: :city, lines: :lines}]}
      regions: |
        {aggregate: "orders", pipeline: [{$group: {_id: "$region", sales: {$sum: {$sum: "$lines.amount"}}}}]}
      countries: |
        {aggregate: "orders", pipeline: [{$match: {region: :region}},
          {$group: {_id: "$country", sales: {$sum: {$sum: "$lines.amount"}}}}]}
      cities: |
        {aggregate: "orders", pipeline: [{$match: {region: :region, country: :country}},
          {$group: {_id: "$city", sales: {$sum: {$sum: "$lines.amount"}}}}]}
  # The copies, and a total for each region, country and city that an order raises.
  totals:
    sql:
      <<: *copies
      setup:
        - *tables
        - CREATE TABLE sales (level text, parent int, id int, total bigint, PRIMARY KEY (level, parent, id))
      place:
        transaction:
          - *order
          - |
            INSERT INTO sales VALUES ('city', :country, :city, :lines.amount.sum),
              ('country', :region, :country, :lines.amount.sum), ('region', 0, :region, :lines.amount.sum)
            ON CONFLICT (level, parent, id) DO UPDATE SET total = sales.total + excluded.total
      <<: &sales
        regions: SELECT id, total FROM sales WHERE level = 'region' AND parent = 0
        countries: SELECT id, total FROM sales WHERE level = 'country' AND parent = :region
        cities: SELECT id, total FROM sales WHERE level = 'city' AND parent = :country
    sqlite: *lite
    postgres: *postgres
    mongodb:
      <<: *documents
      setup: '{createIndexes: "sales", indexes: [{name: "level", key: {level: 1, parent: 1, id: 1}, unique: true}]}'
      place:
        - *document
        - |
          {update: "sales", updates: [
            {q: {level: "city", parent: :country, id: :city}, u: {$inc: {total: :lines.amount.sum}}, upsert: true},
            {q: {level: "country", parent: :region, id: :country}, u: {$inc: {total: :lines.amount.sum}}, upsert: true},
            {q: {level: "region", parent: 0, id: :region}, u: {$inc: {total: :lines.amount.sum}}, upsert: true}]}
      regions: {run: '{find: "sales", filter: {level: "region"}}', select: [id, total]}
      countries: {run: '{find: "sales", filter: {level: "country", parent: :region}}', select: [id, total]}
      cities: {run: '{find: "sales", filter: {level: "city", parent: :country}}', select: [id, total]}
    cql:
      <<: *sales
      setup: |
        CREATE TYPE line (product bigint, title text, price int, quantity int, amount int);
        CREATE TABLE customers (id bigint PRIMARY KEY, name text, options set<text>);
        CREATE TABLE products (id bigint PRIMARY KEY, title text, price int);
        CREATE TABLE orders (id bigint PRIMARY KEY, customer bigint, lines frozen<list<line>>);
        CREATE TABLE sales (level text, parent int, id int, total counter, PRIMARY KEY ((level, parent), id))
      register: INSERT INTO customers (id, name, options) VALUES (:customer, :name, :options)
      stock: INSERT INTO products (id, title, price) VALUES (:product, :title, :price)
      place:
        - INSERT INTO orders (id, customer, lines) VALUES (:new_order, :customer, :lines)
        - transaction: |
            UPDATE sales SET total = total + :lines.amount.sum WHERE level = 'city' AND parent = :country AND id = :city;
            UPDATE sales SET total = total + :lines.amount.sum WHERE level = 'country' AND parent = :region AND id = :country;
            UPDATE sales SET total = total + :lines.amount.sum WHERE level = 'region' AND parent = 0 AND id = :region
      customer: {run: 'SELECT name, options FROM customers WHERE id = :customer', unnest: options}
      order: *unpacked
