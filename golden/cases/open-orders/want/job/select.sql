-- Runs the team's transform. job/main puts the rows in the view incoming.
-- Generated from hudigen.yaml: change the answers, not this file.
SELECT o.order_id, o.total, o.updated_at, c.country
FROM incoming o JOIN bronze.customers c ON c.id = o.customer_id
WHERE o.status = 'open'
